// Between runs only Reloader can restart a workload. It is asked through an annotation of the workload, outside the
// pod template, so setting it restarts nothing.
import { type KubeApi, retryRaces } from "../../kube/api.js";
import { entriesOf, FIELD_MANAGER } from "../../kube/managed-fields.js";
import { describe, type KubeObject, type ObjectRef, targetOf } from "../../kube/objects.js";
import { within } from "../../schema/errors.js";
import { type DeclaredSecret, targetName } from "../../schema/external-secret.js";
import { nameOfWorkload, workloadsNamed } from "../../schema/workloads.js";
import { absentWarning, workloadsOf } from "../secret/restart.js";
import type { OperatorContext } from "./applied.js";

const RELOAD = "secret.reloader.stakater.com/reload";

const namesIn = (live: KubeObject): string[] =>
  live.metadata.annotations?.[RELOAD]?.split(/\s*,\s*/).filter(Boolean) ?? [];

/** Changing a list that Pulumi or Flux writes would be a difference to them. */
const isListOfOthers = (live: KubeObject): boolean =>
  entriesOf(live).some(
    ({ manager, fieldsV1 }) =>
      manager !== FIELD_MANAGER && fieldsV1?.["f:metadata"]?.["f:annotations"]?.[`f:${RELOAD}`],
  );

function setReload(api: KubeApi, ref: ObjectRef, secretName: string, isWanted: boolean): Promise<void> {
  return retryRaces(async () => {
    const live = await api.get(ref);
    if (!live || isListOfOthers(live) || namesIn(live).includes(secretName) === isWanted) return;
    const names = isWanted ? [...namesIn(live), secretName] : namesIn(live).filter((name) => name !== secretName);
    const annotations = { [RELOAD]: names.sort().join(",") || null };
    await api.patch(ref, { metadata: { resourceVersion: live.metadata.resourceVersion, annotations } });
  });
}

/** `workloads` are as a claim lists them. */
export async function stopReloading(api: KubeApi, secret: ObjectRef, workloads: string[] = []): Promise<void> {
  for (const workload of workloadsNamed(workloads))
    await setReload(api, { ...workload, namespace: secret.namespace }, secret.name, false);
}

export class Reloads {
  private found: { ref: ObjectRef; live?: KubeObject }[] = [];

  constructor(
    private readonly secret: DeclaredSecret,
    private readonly context: OperatorContext,
  ) {}

  /** For the claim. */
  get names(): string[] {
    return (this.secret.restart ?? []).map(nameOfWorkload);
  }

  async read(): Promise<void> {
    const read = async (ref: ObjectRef) => ({ ref, live: await this.context.api.get(ref) });
    this.found = await within({ field: "restart" }, () => Promise.all(workloadsOf(this.secret).map(read)));
  }

  private get unasked(): Reloads["found"] {
    return this.found.filter(({ live }) => !live || !namesIn(live).includes(targetName(this.secret)));
  }

  get warnings(): string[] {
    return this.unasked.flatMap(({ ref, live }) => {
      if (!live) return absentWarning(ref);
      return isListOfOthers(live)
        ? `for restarts between runs, add "${targetName(this.secret)}" to ${RELOAD} of ${describe(ref)}`
        : [];
    });
  }

  /** The first workload that needs the annotation. */
  get stale(): string | undefined {
    const first = this.unasked.find(({ live }) => live && !isListOfOthers(live));
    return first && describe(first.ref);
  }

  async apply(previous: string[] = []): Promise<void> {
    const { api, afterRun } = this.context;
    const secret = targetOf(this.secret);
    await stopReloading(
      api,
      secret,
      previous.filter((name) => !this.names.includes(name)),
    );
    for (const { ref, live } of this.unasked) {
      const ask = (): Promise<void> =>
        within({ resource: this.secret.resource, field: "restart" }, () => setReload(api, ref, secret.name, true));
      // A workload that waits for this Secret is created later in the run.
      if (live) await ask();
      else afterRun(ask);
    }
  }
}
