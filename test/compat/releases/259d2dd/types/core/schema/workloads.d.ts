import * as z from "zod";
export declare const workloads: z.ZodArray<z.ZodObject<{
    kind: z.ZodEnum<{
        Deployment: "Deployment";
        StatefulSet: "StatefulSet";
        DaemonSet: "DaemonSet";
    }>;
    name: z.ZodString;
}, z.core.$strict>>;
export type Workload = z.output<typeof workloads>[number];
/** As annotations hold it: "Deployment/api". */
export declare const nameOfWorkload: ({ kind, name }: Workload) => string;
export declare const workloadsNamed: (names: readonly string[]) => Workload[];
