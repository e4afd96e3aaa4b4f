// After a key has leaked and was rotated: which Secrets read it, and which of them and their pods are still behind.

import type { Engine } from "../engine/engine.js";
import type { KubeApi } from "../kube/api.js";
import { dataKeysIn, entriesOf } from "../kube/managed-fields.js";
import { type DataObject, describe, idOf, type KubeObject, type ObjectRef, refTo } from "../kube/objects.js";
import { Fault } from "../schema/errors.js";
import {
  type DeclaredSecret,
  type ExternalSecretSpec,
  generatorUses,
  isPeriodic,
  type RemoteRef,
  syncsOnce,
} from "../schema/external-secret.js";
import { RESTART_ANNOTATION } from "../schema/gitops.js";
import { cached } from "../schema/lazy.js";
import { valueAt } from "../schema/parse.js";
import { workloadsNamed } from "../schema/workloads.js";
import { readClaims } from "../sync/claims/claims.js";
import { spellingsOf } from "../sync/direct/reads.js";
import { RETRY } from "../sync/operator/applied.js";
import { type EsoObject, type ExternalSecretObject, poll, readiness } from "../sync/operator/objects.js";
import { restartAll } from "../sync/secret/restart.js";
import { findStore, remoteUses, type Sourced } from "../sync/sources/admission.js";
import { troubleOf } from "./eso.js";
import { Flows } from "./trace/flows.js";
import { itemsAt, textAt, usesOfPod } from "./trace/pods.js";
import { matcherOf } from "./trace/spellings.js";
import { hasEnded } from "./users.js";

/** ESO writes nothing when it fails as it did before, so only time tells that. */
const SAME_FAILURE_MS = 10_000;

/** A Secret that the key reaches. */
export interface Reader {
  id: string;
  /** Without its data. Undefined where it is not there. */
  live?: KubeObject;
  /** Those that write it. */
  externalSecrets: ExternalSecretObject[];
  /** The stacks that write it with the direct engine. */
  stacks: string[];
}

/** When its data last changed. */
function changedAt(secret: KubeObject): string {
  const { changed = secret.metadata.creationTimestamp ?? "", claims } = readClaims(secret);
  const isOurs = claims.length > 0 && claims.every(({ reads }) => reads);
  // The API server's time for a writer also moves with a label, so it is used only where no better one is recorded.
  const times = isOurs ? [] : entriesOf(secret).flatMap((entry) => (dataKeysIn(entry).length > 0 && entry.time) || []);
  return [changed.replace(/\.\d+/, ""), ...times].sort().at(-1) ?? "";
}

export class Incident {
  /** Each comes after those that feed it. */
  readonly readers: Reader[];
  /** ESO's pushes on the way, and the readers, in the order in which a value reaches them. */
  readonly path: (Reader | EsoObject)[];
  /** The Secrets whose claims do not say whether they read the key. */
  readonly keyless: string[];
  private readonly matches: (spellings: string[]) => boolean;

  constructor(
    private readonly objects: KubeObject[],
    readonly key: string,
    /** Further objects that only say what reads what. */
    declared: KubeObject[] = [],
  ) {
    const { graph, keyless } = new Flows([...objects, ...declared]);
    const byName = new Map(objects.map((one) => [describe(refTo(one)), one]));
    const writers = new Map<string, ExternalSecretObject[]>();
    for (const one of objects.filter(({ kind }) => kind === "ExternalSecret") as ExternalSecretObject[])
      cached(writers, idOf({ ...one.metadata, name: one.spec.target?.name || one.metadata.name }), () => []).push(one);
    const reached = new Set(graph.reach(graph.startsOf(key), "from").map(({ to }) => to));
    this.path = [...reached].flatMap((node): (Reader | EsoObject)[] => {
      const live = byName.get(node.id);
      if (node.kind !== "Secret") return node.kind === "PushSecret" && live ? [live as EsoObject] : [];
      const stacks = readClaims(live).claims.flatMap(({ stack, externalSecret }) => (externalSecret ? [] : stack));
      return [{ id: idOf(node), live, externalSecrets: writers.get(idOf(node)) ?? [], stacks: [...new Set(stacks)] }];
    });
    this.readers = this.path.filter((one) => "id" in one);
    const isDeclared = (node: (typeof graph.nodes)[number]): boolean =>
      graph.at(node, "to").some(({ from }) => from.kind !== "Declaration");
    this.keyless = [...keyless].flatMap((node) => (isDeclared(node) ? [] : idOf(node)));
    this.matches = matcherOf(key);
  }

  /** The pods that have taken the Secret in, and started before its last change. */
  stalePodsOf(secret: KubeObject | undefined): string[] {
    if (!secret) return [];
    const [{ name, namespace }, changed] = [secret.metadata, changedAt(secret)];
    return this.objects.flatMap((pod) => {
      if (pod.kind !== "Pod" || pod.metadata.namespace !== namespace || hasEnded(pod)) return [];
      const uses = usesOfPod(valueAt(pod, ["spec"]), undefined).some(
        ([used, how]) => used === name && !how.startsWith("imagePull"),
      );
      const running = itemsAt(pod, "status", "containerStatuses").flatMap(
        (one) => textAt(one, "state", "running", "startedAt") ?? [],
      );
      const started =
        running.sort()[0] ?? (textAt(pod, "status", "phase") === "Running" && textAt(pod, "status", "startTime"));
      return uses && started && started < changed
        ? `${describe(refTo(pod))} started at ${started}, and Secret "${idOf(secret.metadata)}" changed at ${changed}`
        : [];
    });
  }

  /** The references to the key that name a version of it. */
  private pinsIn(sourced: Sourced): RemoteRef[] {
    return remoteUses(sourced.secret.spec).flatMap(({ ref, store }) =>
      ref.version && this.matches(spellingsOf(findStore(sourced, store), ref.key)) ? ref : [],
    );
  }

  /** Why no sync would bring it the key's current value. */
  whyFrozen(sourced: Sourced, engine: "direct" | "operator"): string | undefined {
    const [{ spec }, [pin]] = [sourced.secret, this.pinsIn(sourced)];
    if (pin && !/^(latest|AWSCURRENT)$/.test(pin.version ?? "")) return `it is pinned to version ${pin.version}`;
    if (syncsOnce(spec)) return "it is synced only once";
    if (engine === "operator" && spec.target?.immutable) return "it is immutable";
    if (isPeriodic(spec)) return undefined;
    if (engine === "direct") return "it is synced only when its declaration changes";
    return generatorUses(spec).length > 0 ? "a sync would generate its values anew" : undefined;
  }

  /** The keys of the Secret that the manager's current value would change. Throws where that cannot be told. */
  async staleKeys(engine: Engine, sourced: Sourced): Promise<string[]> {
    const spec: ExternalSecretSpec = {
      ...structuredClone(sourced.secret.spec),
      refreshPolicy: undefined,
      refreshInterval: undefined,
    };
    const secret: DeclaredSecret = { ...sourced.secret, spec, restart: undefined };
    for (const pin of this.pinsIn({ ...sourced, secret })) pin.version = undefined;
    const sync = await engine.declare({ kind: "ExternalSecret", value: [{ ...sourced, secret }] });
    const { resource } = secret;
    const [step] = (await sync.prepare({ owner: { id: resource, stack: "", resource, takesAll: true } })).plan().steps;
    if (step?.fault) throw step.fault;
    if (step?.verb === "write" && !step.status)
      throw new Fault({
        kind: "missing",
        cause: `a comparison would need ${step.differences?.[0]?.replace("it would get ", "")}`,
        fix: "Sync it first",
      });
    return step?.differences?.filter((one) => /^[+~-]/.test(one)) ?? [];
  }
}

/** Has ESO sync one of its objects now. Throws its reason if it does not. */
export async function wake(api: KubeApi, object: EsoObject, timeoutMs: number): Promise<void> {
  const ref = refTo(object);
  const before = await api.patch<EsoObject>(ref, { metadata: { annotations: { [RETRY]: new Date().toISOString() } } });
  let live = before;
  const began = Date.now();
  const isDone = await poll(timeoutMs, async () => {
    live = await api.get<EsoObject>(ref);
    const hasChanged = live?.metadata.resourceVersion !== before?.metadata.resourceVersion;
    const hasFailedSince = readiness(live)?.status === "False" && (hasChanged || Date.now() - began > SAME_FAILURE_MS);
    return hasFailedSince || live?.status?.syncedResourceVersion !== before?.status?.syncedResourceVersion;
  });
  if (isDone && readiness(live)?.status === "True") return;
  const reason = (live && (await troubleOf(api, live))?.reason) ?? "ESO has not synced it in time";
  throw new Fault({ kind: "unavailable", resource: describe(ref), cause: reason, fix: "Run `eso-sync doctor`" });
}

/** Restarts the workloads that the ExternalSecret declares, once for each change of the Secret. Gives those. */
export async function restartDeclared(
  api: KubeApi,
  object: ExternalSecretObject,
  secret: DataObject,
): Promise<ObjectRef[]> {
  const { namespace, annotations } = object.metadata;
  const claims = [...readClaims(object).claims, ...readClaims(secret).claims];
  const names = [
    ...claims.flatMap(({ reloads = [] }) => reloads),
    ...(annotations?.[RESTART_ANNOTATION]?.split(",") ?? []),
  ];
  const workloads = workloadsNamed([...new Set(names)]).map((one) => ({ ...one, namespace }));
  await restartAll(api, workloads, secret.metadata.name, `${secret.metadata.resourceVersion} ${secret.metadata.uid}`);
  return workloads;
}
