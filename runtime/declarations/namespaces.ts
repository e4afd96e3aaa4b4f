import type * as pulumi from "@pulumi/pulumi";
import { keyOf } from "../../providers/deletes/run-record.js";
import type { Parsed } from "../inputs/unwrap.js";
import { currentRun } from "../run/run.js";

/** Declares a namespace that the component uses and does not manage, so that no delete of this run takes it. */
export function keepNamespace(component: pulumi.Resource, args: Promise<Parsed<{ namespace: string }>>): void {
  const resolve = currentRun(component).announce();
  args.then(
    ({ value, isKnown }) =>
      value && isKnown && resolve({ declares: [keyOf(undefined, { kind: "Namespace", name: value.namespace })] }),
    // The component reports its own faults.
    () => undefined,
  );
}
