import type * as pulumi from "@pulumi/pulumi";
import type { Parsed } from "../inputs/unwrap.js";
import { currentRun } from "../run/run.js";

/** Declares a namespace that the component uses and does not manage, so that no delete of this run takes it. */
export function keepNamespace(component: pulumi.Resource, args: Promise<Parsed<{ namespace: string }>>): void {
  const run = currentRun(component);
  const resolve = run.announce();
  args.then(
    ({ value, isKnown }) => value && isKnown && resolve({ declares: run.noteManaged(value.namespace) }),
    // The component reports its own faults.
    () => undefined,
  );
}
