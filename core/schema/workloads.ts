// The workloads that a change of a Secret restarts.
import * as z from "zod";
import { parse } from "./parse.js";
import { objectName } from "./shapes.js";

export const workloads = z.array(
  z
    .strictObject({
      kind: z.enum(["Deployment", "StatefulSet", "DaemonSet"]).meta({ description: "The kind of workload." }),
      name: objectName.meta({ description: "Its name, in the Secret's namespace." }),
    })
    .meta({ title: "RestartedWorkload" }),
);

export type Workload = z.output<typeof workloads>[number];

/** As annotations hold it: "Deployment/api". */
export const nameOfWorkload = ({ kind, name }: Workload): string => `${kind}/${name}`;

export const workloadsNamed = (names: readonly string[]): Workload[] =>
  parse(
    workloads,
    names.map((one) => {
      const [kind, ...name] = one.trim().split("/");
      return { kind, name: name.join("/") };
    }),
    ["restart"],
  );
