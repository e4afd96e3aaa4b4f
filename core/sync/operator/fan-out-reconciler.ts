// A ClusterExternalSecret on the operator engine. ESO makes an ExternalSecret in each namespace, and we treat each as
// one of our own: its Secret is checked first, then waited for and claimed.

import { type KubeApi, retryRaces } from "../../kube/api.js";
import { describe, type KubeObject, type ObjectRef, refTo } from "../../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../../net/pool.js";
import { asFault, Fault, listOf, summarize, unlessDenied, within } from "../../schema/errors.js";
import { type DeclaredSecret, merges, outlivesDeclaration } from "../../schema/external-secret.js";
import { type FanOut, inNamespace } from "../../schema/namespaces.js";
import { valueAt } from "../../schema/parse.js";
import { without } from "../../schema/shapes.js";
import { nameOfWorkload } from "../../schema/workloads.js";
import { type Claim, type Owner, withClaims } from "../claims/claims.js";
import { controllerOf } from "../claims/ownership.js";
import type { Identity } from "../run/identity.js";
import {
  ObjectReconciler,
  PLAIN_STATUS,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { isNamespaceGone } from "../sources/selection.js";
import { Applied, type OperatorContext } from "./applied.js";
import { asApplied, ExternalSecretReconciler } from "./external-secret-reconciler.js";
import { asEsoRuns, GeneratorObjects } from "./generators.js";
import { orphaned } from "./hand-over.js";
import type { ReadByEso } from "./kept-in.js";
import { DECLARATION, fanOutManifest } from "./manifests.js";
import type { EsoObject, ExternalSecretObject } from "./objects.js";

export type FanOutObject = EsoObject<{
  externalSecretName?: string;
  externalSecretSpec?: ExternalSecretObject["spec"];
}>;

export async function childrenOf(api: KubeApi, parent: FanOutObject | undefined): Promise<ObjectRef[]> {
  if (!parent) return [];
  const fieldSelector = `metadata.name=${parent.spec.externalSecretName || parent.metadata.name}`;
  const all = await api.list({ kind: "ExternalSecret" }, { fieldSelector });
  return all
    .filter((one) => controllerOf(one)?.uid === parent.metadata.uid)
    .map(({ metadata: { name, namespace } }) => ({ kind: "ExternalSecret", name, namespace }));
}

/** Takes the children from ESO, which would delete them with their Secrets, and leaves them to a delete that has proof. */
export function orphanAll(api: KubeApi, parent: KubeObject, children: ObjectRef[], claim: Claim): Promise<void> {
  return forEachAtOnce(children, BATCH_WIDTH, (ref) =>
    retryRaces(async () => {
      const live = await api.get(ref);
      if (live && controllerOf(live)?.uid === parent.metadata.uid)
        await api.replace(ref, { ...live, metadata: orphaned(live, claim) });
    }),
  );
}

export class FanOutReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  private readonly secret: DeclaredSecret;
  private readonly object: Applied<FanOutObject>;
  private readonly generators: GeneratorObjects;
  private readonly members: ExternalSecretReconciler[];
  private removed: ObjectRef[] = [];

  constructor(
    { each, ...fanOut }: FanOut<ReadByEso>,
    namespaces: string[],
    private readonly context: OperatorContext,
  ) {
    const { secret, stores, keeping } = each;
    const manifest = fanOutManifest({ ...fanOut, each: asApplied(secret) });
    super(refTo(manifest), secret, context);
    [this.secret, this.object] = [secret, new Applied(manifest, context, secret.adoptFrom)];
    this.generators = new GeneratorObjects(secret, context);
    // One name for all: that of a merging declaration would follow each namespace's own label.
    const metadata = { ...secret.metadata, name: this.object.manifest.spec.externalSecretName ?? "" };
    const member = { ...asEsoRuns(secret), metadata, isNameFixed: true, generators: undefined, version: undefined };
    this.members = namespaces.map(
      (namespace) =>
        new ExternalSecretReconciler(
          {
            secret: inNamespace(member, namespace),
            stores,
            keeping: keeping && { ...keeping, secret: inNamespace(keeping.secret, namespace) },
          },
          context,
        ),
    );
    this.declares = [this.object.ref, ...this.generators.refs, ...this.members.flatMap(({ declares }) => declares)];
  }

  get hasWritten(): boolean {
    return this.object.hasWritten || this.members.some(({ hasWritten }) => hasWritten);
  }

  get warnings(): string[] {
    return this.members.flatMap(({ warnings }) => warnings);
  }

  protected async readObjects(): Promise<void> {
    await Promise.all([
      this.object.read(),
      this.generators.read(),
      forEachAtOnce(this.members, BATCH_WIDTH, (member) => member.read()),
    ]);
    const wanted = new Set(this.members.map(({ object }) => describe(object.ref)));
    this.removed = (await childrenOf(this.context.api, this.object.live)).filter((ref) => !wanted.has(describe(ref)));
  }

  /** ESO would write over any Secret that has no owner, so one that is not ours stops the whole declaration. */
  private claimOf(owner: Owner): Claim {
    const { secret } = this;
    this.throwIfFaulty();
    this.object.checkOwner(owner, secret.onExisting === "adopt");
    for (const member of this.members) member.check(owner);
    return {
      ...owner,
      merge: merges(secret),
      keep: outlivesDeclaration(secret),
      generators: this.generators.names,
      reloads: secret.restart?.map(nameOfWorkload),
    };
  }

  private isChild({ object }: ExternalSecretReconciler): boolean {
    return object.live !== undefined && controllerOf(object.live)?.uid === this.object.live?.metadata.uid;
  }

  private isCurrent({ object }: ExternalSecretReconciler): boolean {
    const wanted = valueAt(this.object.manifest.spec, ["externalSecretMetadata", "annotations", DECLARATION]);
    return object.live?.metadata.annotations?.[DECLARATION] === wanted;
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { object, members, removed } = this;
    const what = describe(object.ref);
    const isStale = object.next(this.claimOf(owner)) ?? this.generators.stale(owner);
    const ofValues = members[0]?.planValues(owner);
    if (ofValues) return { ...ofValues, drops: isStale !== undefined && removed.length > 0 };
    if (isStale) {
      const leaving =
        removed.length > 0 ? `, and remove it from ${listOf(removed.map(({ namespace = "" }) => namespace))}` : "";
      return {
        ...willDo(
          object.live ? "update" : "create",
          `${what} for the chosen namespaces, of which ${members.length} exist now${leaving}`,
        ),
        drops: removed.length > 0,
      };
    }
    const rest = members.map((one) =>
      this.isChild(one) && this.isCurrent(one) ? one.planRest(owner) : willDo("wait for", describe(one.object.ref)),
    );
    const [first, ...more] = rest.filter(({ change }) => change);
    return {
      ...first,
      change: first && `${first.change}${more.length > 0 ? `, and ${more.length} more` : ""}`,
      status: { ...PLAIN_STATUS, revision: recorded?.revision || 1 },
    };
  }

  /** ESO leaves alone an ExternalSecret that it did not make, so one of ours is handed to it. */
  private async handOver(member: ExternalSecretReconciler): Promise<void> {
    const {
      apiVersion = "",
      kind = "",
      metadata: { name, uid = "" },
    } = this.object.live as FanOutObject;
    await member.object.write(() => {
      const { live } = member.object;
      if (!live || this.isChild(member)) return undefined;
      const ownerReferences = [{ apiVersion, kind, name, uid, controller: true }];
      const metadata = withClaims({ ...live.metadata, ownerReferences }, { claims: [] });
      return { ...live, metadata: { ...metadata, annotations: without(metadata.annotations, [DECLARATION]) } };
    });
  }

  private async finish(
    member: ExternalSecretReconciler,
    waitForSecret: (wasWritten: boolean) => Promise<Status>,
  ): Promise<void> {
    const [wasCurrent, isStuck] = [this.isChild(member) && this.isCurrent(member), member.isStuck()];
    await this.handOver(member);
    await member.object.waitUntilCreated(() => this.isCurrent(member));
    // ESO puts its children's annotations back, so only a status that was wiped shows that it has synced again.
    const wipe = (): Promise<unknown> =>
      this.context.api.patchStatus(member.object.ref, { syncedResourceVersion: null }).catch(unlessDenied);
    const isWiped = wasCurrent && isStuck && (await wipe()) !== undefined;
    if (wasCurrent && isStuck) await member.object.wake();
    await waitForSecret(!wasCurrent || (isStuck && !isWiped));
  }

  /** Its revision counts the runs in which the content of a Secret changed. */
  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const revisions = new Map(this.members.map((one) => [one, one.revision]));
    const { object, members, generators } = this;
    const [claim, was, previous] = [this.claimOf(owner), object.live, object.claim];
    const begun = new Map<ExternalSecretReconciler, (wasWritten: boolean) => Promise<Status>>();
    await forEachAtOnce(members, BATCH_WIDTH, async (member) => {
      try {
        begun.set(member, await member.begin(owner));
      } catch (error) {
        if (!(await isNamespaceGone(this.context.api, member.chosen))) throw error;
      }
    });
    if (was && previous && previous.id !== owner.id) await orphanAll(this.context.api, was, this.removed, previous);
    await generators.apply(owner);
    await object.write(() => object.next(claim));
    await generators.prune(previous);
    const faults: Fault[] = [];
    await forEachAtOnce(begun, BATCH_WIDTH, ([member, waitForSecret]) =>
      within({ resource: member.resource }, () => this.finish(member, waitForSecret)).catch(
        async (error: unknown) =>
          void ((await isNamespaceGone(this.context.api, member.chosen)) || faults.push(asFault(error))),
      ),
    );
    const [first] = faults;
    const hasChanged = [...revisions].some(([one, before]) => before !== undefined && before !== one.revision);
    if (!first)
      return { ...PLAIN_STATUS, revision: (recorded?.revision ?? 0) + Number(hasChanged || !recorded?.revision) };
    const cause = `${faults.length} of ${members.length} namespaces failed:\n${summarize(faults).replace(/\.$/, "")}`;
    throw faults.length === 1 ? first : new Fault({ kind: first.kind, cause, fix: "The others are synced" });
  }
}
