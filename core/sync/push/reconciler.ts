// One push on the direct engine. It compares the live Secret with the manager on every run, and keeps no note of a
// value, so whatever a killed run left is put right by the next.
import { isDeepStrictEqual } from "node:util";
import { freshChances } from "../../content/chance.js";
import { makeContent } from "../../content/content.js";
import { fromText } from "../../content/go/bytes.js";
import { type DataObject, dataOf, idOf, type ObjectRef } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, type Fault, within } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import type { DeclaredPush } from "../../schema/push-secret.js";
import { without } from "../../schema/shapes.js";
import { checkConditions } from "../admission.js";
import { CLAIMS_ANNOTATION, type Owner } from "../claims.js";
import { mustFind } from "../cluster.js";
import type { Declarations } from "../declarations.js";
import { Fetcher } from "../direct/fetch.js";
import type { DirectContext } from "../direct/secret-reconciler.js";
import { conflict, released } from "../ownership.js";
import { type Planned, type PushedEntry, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { checkPush, checkServed, type Pushing, remoteRefsOf, storesOf } from "./rules.js";
import { PushTarget, type Source, type WasPushed } from "./target.js";

/** The targets of one run, by their name. */
const rivalsOfRun = new WeakMap<Declarations, Map<string, { target: PushTarget; resource: string }[]>>();

const isSameEntry = (a: PushedEntry, b: PushedEntry): boolean => a.key === b.key && a.property === b.property;

export class PushReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly declares: ObjectRef[];
  readonly warnings: string[] = [];
  readonly hasWritten = false;
  private readonly push: DeclaredPush;
  private targets: PushTarget[] = [];
  private fault?: Fault;

  constructor(
    private readonly pushing: Pushing,
    private readonly around: DirectContext,
  ) {
    this.push = pushing.push;
    this.id = idOf(this.push.metadata);
    this.resource = this.push.resource;
    this.declares = remoteRefsOf(this.push.spec);
  }

  private async readSource(): Promise<Source | undefined> {
    const { values, spec, metadata, isSourcePending } = this.push;
    if (isSourcePending) return undefined;
    const secret: DataObject = values
      ? { metadata }
      : await within({ field: "secret" }, () =>
          mustFind(this.around.cluster, {
            kind: "Secret",
            namespace: metadata.namespace,
            name: spec.selector.secret?.name ?? "",
          }),
        );
    const own = Object.entries(values ?? {}).map(([key, value]): [string, string] => [key, fromText(value.reveal())]);
    const { labels, annotations } = released(secret.metadata);
    const source = {
      type: secret.type,
      labels,
      annotations: without(annotations, [CLAIMS_ANNOTATION]),
      data: values ? new Map(own) : dataOf(secret),
    };
    return spec.template ? this.templated(source) : source;
  }

  /** As in ESO, a template adds to the Secret's keys whatever its merge policy says. */
  private async templated(source: Source): Promise<Source> {
    const { resource, metadata, spec } = this.push;
    const target = { template: { ...spec.template, mergePolicy: "Merge" } } as const;
    const secret: DeclaredSecret = { resource, metadata, spec: { target }, onExisting: "fail", keepOnDestroy: false };
    const fetched = await new Fetcher({ secret, stores: [] }, this.around.logins, this.around.cluster).fetch();
    const whole = { ...secret, spec: { target, dataFrom: [{}] } };
    const { type, data, labels, annotations } = makeContent(
      whole,
      { ...fetched, dataFrom: [source.data] },
      freshChances(),
    );
    return {
      type,
      data,
      labels: { ...source.labels, ...Object.fromEntries(labels) },
      annotations: { ...source.annotations, ...Object.fromEntries(annotations) },
    };
  }

  async read(): Promise<void> {
    const { push, around } = this;
    try {
      checkPush(this.pushing, "direct");
      checkServed(this.pushing);
      const keys = [...new Set(push.spec.data?.map(({ match }) => match.remoteRef.remoteKey))];
      const entriesOf = (key: string) => push.spec.data?.filter(({ match }) => match.remoteRef.remoteKey === key) ?? [];
      const stores = storesOf(this.pushing);
      for (const store of stores) await checkConditions(store, push.metadata.namespace, around.cluster);
      this.targets = stores.flatMap((store) =>
        keys.map((key) => new PushTarget(push, store, key, entriesOf(key), around.logins)),
      );
      const source = await this.readSource();
      for (const target of this.targets) {
        target.take(source);
        this.rivalsOf(target).push({ target, resource: this.resource });
      }
      await Promise.all(this.targets.map((target) => target.open()));
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private rivalsOf(target: PushTarget): { target: PushTarget; resource: string }[] {
    const all = cached(rivalsOfRun, this.around.declarations, () => new Map());
    return cached(all, `${this.around.api.access.server} ${target.name}`, () => []);
  }

  /** Two pushes may meet in one place only with the same value, as those of a ClusterPushSecret do. */
  private checkRivals(target: PushTarget): void {
    for (const { target: other, resource } of this.rivalsOf(target)) {
      const clashes = target.pieces?.some((ours) =>
        other.pieces?.some(
          (theirs) =>
            (!ours.property || !theirs.property || ours.property === theirs.property) &&
            !isDeepStrictEqual(ours, theirs),
        ),
      );
      if (clashes)
        throw conflict(
          `${target.name} is declared twice: ${resource} pushes another value there`,
          "Give each its own key or property",
        );
    }
  }

  private wasPushed(recorded: Recorded | undefined): WasPushed {
    const earlier = [recorded, ...(this.around.earlier?.values() ?? [])].flatMap((one) => one?.pushed ?? []);
    return (entry) => earlier.some((one) => isSameEntry(one, entry));
  }

  private status(pushed: PushedEntry[]): Status {
    return { revision: 1, keys: [], pushed, digest: digestOf(this.push.spec, 10) };
  }

  /** What state has, where the manager is down and the declaration has not changed. */
  private lastSynced(recorded: Recorded | undefined): Status | undefined {
    const { fault } = this;
    if (!fault) return undefined;
    const kept = this.status(recorded?.pushed ?? []);
    if (!this.around.keepsLastSynced || fault.kind !== "unavailable" || kept.digest !== recorded?.digest) throw fault;
    this.warnings[0] = `nothing was pushed, so the manager may be behind until the next run, as ${fault.details.cause}`;
    return kept;
  }

  plan(_: Owner, recorded?: Recorded): Planned {
    const kept = this.lastSynced(recorded);
    if (kept) return { status: kept };
    const wasPushed = this.wasPushed(recorded);
    for (const target of this.targets) this.checkRivals(target);
    const changes = this.targets.flatMap((target) => target.describeChanges(wasPushed) ?? []);
    const status = this.status(this.targets.flatMap((target) => target.pushed(wasPushed)));
    const isDropped = (former: PushedEntry): boolean => !status.pushed?.some((one) => isDeepStrictEqual(one, former));
    return {
      ...(changes.length > 0 && willDo("push to", changes.join("; "))),
      status,
      isUnrecorded: status.digest !== recorded?.digest || !isDeepStrictEqual(status.pushed, recorded?.pushed),
      drops: this.push.spec.deletionPolicy === "Delete" && recorded?.pushed?.some(isDropped),
    };
  }

  /** `onlyMark` leaves the values for the controller to write. */
  async apply(owner: Owner, recorded?: Recorded, onlyMark = false): Promise<Status> {
    const { change, status } = this.plan(owner, recorded);
    if (change === undefined) return status as Status;
    const [wasPushed, source] = [this.wasPushed(recorded), await this.readSource()];
    const pushed: PushedEntry[] = [];
    for (const target of this.targets) {
      target.take(source);
      pushed.push(...(await target.write(wasPushed, onlyMark)));
    }
    return this.status(pushed);
  }
}
