// eso-sync has no state, so the records of its last run say which Secrets it has had.

import { keyOfRun, namespacesOf, recordIn, recordRun, runsIn, type Step } from "../../core/engine/seam.js";
import type { KubeApi } from "../../core/kube/api.js";
import { idOf, refOf } from "../../core/kube/objects.js";
import type { Fault } from "../../core/schema/errors.js";
import { cached } from "../../core/schema/lazy.js";

export class Records {
  /** By namespace. */
  private readonly before = new Map<string | undefined, Promise<{ own: string[]; ofStack: Set<string> }>>();

  constructor(
    private readonly api: () => KubeApi,
    private readonly run: { runId: string; stack: string },
  ) {}

  /** A record that cannot be read tells of nothing. */
  private read(namespace: string | undefined): Promise<{ own: string[]; ofStack: Set<string> }> {
    return cached(this.before, namespace, async () => {
      const runs = runsIn(
        await this.api()
          .get(recordIn(namespace))
          .catch(() => undefined),
      );
      const ofStack = new Set(
        [...runs.values()].flatMap(({ stack, secrets }) => (stack === this.run.stack ? secrets : [])),
      );
      return {
        own: runs.get(keyOfRun(this.run.runId))?.secrets.map((name) => idOf({ namespace, name })) ?? [],
        ofStack,
      };
    });
  }

  /** Whether the Secret with this "namespace/name" has been there. */
  async hadSecret(id: string): Promise<boolean> {
    const { namespace, name } = refOf("Secret", id);
    return (await this.read(namespace)).ofStack.has(name);
  }

  /** `others` are the ids of further objects that the run was about: those that were pruned, or could not be run. */
  async write(steps: Step[], faults: readonly Fault[], others: string[]): Promise<void> {
    const before = namespacesOf([...steps.map(({ id }) => id), ...others]);
    // After an error, the input may not be all that is declared.
    const expected =
      faults.length > 0 ? (await Promise.all(before.map((one) => this.read(one)))).flatMap(({ own }) => own) : [];
    const ofSteps = new Set(steps.flatMap(({ fault }) => fault?.details.resource ?? []));
    const { runId: id, stack } = this.run;
    await recordRun(this.api(), {
      id,
      stack,
      steps,
      expected,
      before,
      faults: faults.filter(({ details }) => !ofSteps.has(details.resource ?? "")),
    });
  }
}
