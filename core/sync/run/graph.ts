// One run's declarations, and what waits for what: a Secret feeds a push, the push a remote key, and the key other
// Secrets. Claims cannot tell a second declaration from a rename, and this can.

import { EventEmitter, once } from "node:events";
import type { PushRules } from "../../backends/backend.js";
import { backendOf } from "../../backends/stores.js";
import { nameTest } from "../../backends/values.js";
import type { Objects } from "../../kube/api.js";
import { describe, type ObjectRef } from "../../kube/objects.js";
import { listOf } from "../../schema/errors.js";
import { type Find, isPeriodic, merges, type RemoteRef, type StoreRef } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import { namedStores, type PushEntry } from "../../schema/push-secret.js";
import { conflict } from "../claims/ownership.js";
import { expectedKeys, identitiesKeptBy } from "../generated/inputs.js";
import { placeOf, rulesOf } from "../push/rules.js";
import { findStore, type Pushing, remoteUses, type Sourced } from "../sources/admission.js";
import { Identities, type Identity } from "./identity.js";

/** "kept" is a Secret that stays as it was, as its manager is down. */
export type SecretStage = "reading" | "pending" | "synced" | "failed" | "kept";

export interface SecretNode {
  resource: string;
  /** Undefined where it declares the whole object. */
  keys?: readonly string[];
  /** Undefined for an object that is no Secret. */
  sourced?: Sourced;
  /** Starts its read, if that has not begun, and ends with it. */
  read?(): Promise<void>;
  /** The same, but only until `keys` is known, for which it waits for no other declaration. */
  readKeys?(): Promise<void>;
  stage?: SecretStage;
}

/** A push and the cluster that it pushes from, or the values of a `keepIn`. */
export interface WriteNode extends Pushing {
  server: string;
  /** Set once it is known to have a value to write, and when it has written. */
  stage?: "pending" | "written";
  isKeeping?: boolean;
}

export const nodeOfSecret = (sourced: Sourced): SecretNode => ({
  sourced,
  resource: sourced.secret.resource,
  keys: merges(sourced.secret) ? expectedKeys(sourced.secret) : undefined,
});

export function writesOf({ push, stores }: Pushing): { place: string; entry: PushEntry; rules: PushRules }[] {
  return namedStores(push.spec).flatMap((ref) => {
    const store = findStore({ secret: push, stores }, ref);
    const rules = rulesOf(store) ?? (store && backendOf(store)?.keepingRules);
    if (!store || !rules) return [];
    return (push.spec.data ?? []).map((entry) => ({
      place: placeOf(store, entry.match.remoteRef.remoteKey, push.metadata.namespace),
      entry,
      rules,
    }));
  });
}

export function placeRead(sourced: Sourced, { key }: RemoteRef, from: StoreRef | undefined): string {
  const store = findStore(sourced, from ?? sourced.secret.spec.secretStoreRef);
  return store ? placeOf(store, key, sourced.secret.metadata.namespace) : "";
}

/** None for a Secret that does not follow its manager. */
function readsOf({ sourced }: SecretNode): { place: string; ref: RemoteRef }[] {
  if (!sourced || !isPeriodic(sourced.secret.spec)) return [];
  return remoteUses(sourced.secret.spec).map(({ ref, store }) => ({ place: placeRead(sourced, ref, store), ref }));
}

const findsOf = ({ sourced }: SecretNode): { find: Find; from?: StoreRef }[] =>
  sourced && isPeriodic(sourced.secret.spec)
    ? (sourced.secret.spec.dataFrom ?? []).flatMap(({ find, sourceRef }) =>
        find ? { find, from: sourceRef?.storeRef } : [],
      )
    : [];

/** Only the manager knows a key's tags, so any may fit. */
const mayFind = (find: Find, key: string): boolean => key.startsWith(find.path ?? "") && nameTest(find)(key);

const sourceOf = ({ push: { spec, metadata } }: WriteNode): ObjectRef => ({
  kind: "Secret",
  namespace: metadata.namespace,
  name: spec.selector.secret?.name ?? "",
});

/** The Secrets that it reads through a store whose manager is a cluster. */
function secretsReadBy({ sourced }: SecretNode): ObjectRef[] {
  if (!sourced?.stores.some((store) => backendOf(store)?.secretAt) || !isPeriodic(sourced.secret.spec)) return [];
  return remoteUses(sourced.secret.spec).flatMap(({ ref, store: named = sourced.secret.spec.secretStoreRef }) => {
    const store = findStore(sourced, named);
    return (store && backendOf(store)?.secretAt?.(store.provider.config, ref.key)) ?? [];
  });
}

export class Graph {
  /** The ids of the claims that the run's declarations have. */
  readonly claimIds = new Set<string>();
  private readonly objects = new Map<string, SecretNode[]>();
  private readonly secrets: SecretNode[] = [];
  private readonly servers = new Set<string>();
  /** By place. Filled on first use, as most runs have no push. */
  private readonly readers = new Map<string, Set<SecretNode>>();
  private indexed = 0;
  private readonly writes = new Map<string, { write: WriteNode; key: string; property?: string }[]>();
  /** The Secrets that find their keys, and so may read any place. Filled with `readers`. */
  private readonly finders: SecretNode[] = [];
  /** The declarations that their host will apply. */
  private readonly changing = new Set<SecretNode | WriteNode>();
  /** What declarations with an unknown input may write, each with the declaration's name. All of it counts as changing. */
  private readonly unknown = new Identities<string>();
  private hasUnknown = false;
  private readonly stages = new EventEmitter().setMaxListeners(0);

  nodesOf(server: string, ref: ObjectRef): SecretNode[] {
    return this.objects.get(`${server} ${describe(ref)}`) ?? [];
  }

  /** Gives a check that throws once another declaration overlaps this one. */
  add(server: string, object: string, node: SecretNode): () => void {
    const rivals = cached(this.objects, `${server} ${object}`, () => []);
    rivals.push(node);
    if (node.sourced) this.secrets.push(node);
    this.servers.add(server);
    return () => {
      for (const rival of rivals.filter((one) => one !== node)) {
        const shared = rival.keys && node.keys?.filter((key) => rival.keys?.includes(key));
        if (shared?.length === 0) continue;
        const cause = `${object} is declared twice: ${rival.resource} declares ${shared ? listOf(shared) : "it"} too`;
        throw conflict(cause, "Remove one declaration, or change its name");
      }
    };
  }

  addWrite(write: WriteNode): void {
    for (const { place, entry } of writesOf(write))
      cached(this.writes, place, () => []).push({
        write,
        key: entry.match.remoteRef.remoteKey,
        property: entry.match.remoteRef.property,
      });
  }

  addUnknown(resource: string, identities: Identity[]): void {
    this.hasUnknown = true;
    for (const identity of identities) this.unknown.add(identity, resource);
  }

  addChanging(nodes: (SecretNode | WriteNode)[]): void {
    for (const node of nodes) this.changing.add(node);
  }

  /** Whether something that it follows will be applied, or is not known. That needs no read. */
  followsChange(node: SecretNode | WriteNode): boolean {
    const isUnknown = "push" in node ? this.unknown.has(sourceOf(node)) : this.awaitedBy(node) !== undefined;
    return isUnknown || !this.isClearOf(node, this.changing);
  }

  /** Whether the run has a declaration with an input that is not known. */
  get isIncomplete(): boolean {
    return this.hasUnknown;
  }

  advance(node: SecretNode, stage: SecretStage): void {
    node.stage = stage;
    this.stages.emit("advance");
  }

  /** Whether the run has yet to write the Secret. */
  isPending(server: string, ref: ObjectRef): boolean {
    return (
      this.unknown.has(ref) || this.nodesOf(server, ref).some(({ stage }) => stage === "pending" || stage === "reading")
    );
  }

  /** Ends when the Secret is no longer pending, or when the time is up. */
  async settled(server: string, ref: ObjectRef, timeoutMs: number): Promise<void> {
    const timer = new AbortController();
    const deadline = setTimeout(() => timer.abort(), timeoutMs);
    while (this.isPending(server, ref) && !timer.signal.aborted)
      await once(this.stages, "advance", timer).catch(() => undefined);
    clearTimeout(deadline);
  }

  /** The declarations of the Secret that it pushes. */
  sourcesOf(write: WriteNode): SecretNode[] {
    return this.nodesOf(write.server, sourceOf(write));
  }

  private writesTo(reader: SecretNode): WriteNode[] {
    const overlap = (a = "", b = ""): boolean => a.startsWith(b) || b.startsWith(a);
    const { sourced } = reader;
    if (!sourced || this.writes.size === 0) return [];
    const named = readsOf(reader).flatMap(({ place, ref }) =>
      (this.writes.get(place) ?? []).filter((one) => overlap(one.property, ref.property)),
    );
    const found = findsOf(reader).flatMap(({ find, from }) =>
      [...this.writes].flatMap(([place, all]) =>
        all.filter(({ key }) => mayFind(find, key) && placeRead(sourced, { key }, from) === place),
      ),
    );
    return [...named, ...found].map(({ write }) => write);
  }

  /** Every push whose values reach this one, which in a loop is also this one. */
  upstreamOf(write: WriteNode, counts: (write: WriteNode) => boolean = () => true): Set<WriteNode> {
    const before = (one: WriteNode): WriteNode[] =>
      this.sourcesOf(one).flatMap((node) => this.writesTo(node).filter(counts));
    const all = new Set(before(write));
    for (const one of all) for (const previous of before(one)) all.add(previous);
    return all;
  }

  /** The writes that must come before the Secret. One that the Secret feeds in turn is left out. */
  feedersOf(reader: SecretNode): WriteNode[] {
    const isFedBack = (write: WriteNode): boolean =>
      [write, ...this.upstreamOf(write)].some((one) => this.sourcesOf(one).includes(reader));
    // A declaration with `keepIn` makes sure of its values itself.
    const isOwn = (write: WriteNode): boolean =>
      write.isKeeping === true && Boolean(reader.sourced?.keepsValues ?? reader.sourced?.secret.generated?.keepIn);
    return [...new Set(this.writesTo(reader))].filter((write) => !isFedBack(write) && !isOwn(write));
  }

  /** Those that have something to write for it, or have written that in this run, in words. */
  awaitedBy(reader: SecretNode, ...stages: WriteNode["stage"][]): string | undefined {
    const known = this.feedersOf(reader).flatMap((one) => (stages.includes(one.stage) ? one.push.resource : []));
    const unknown = (this.hasUnknown ? readsOf(reader) : []).flatMap(({ ref }) =>
      this.unknown.overlapping({ kind: "RemoteKey", name: ref.key }),
    );
    // A store may reach a cluster of the run by any address.
    const copied = secretsReadBy(reader).flatMap((ref) => [
      ...this.unknown.overlapping(ref).map(({ value }) => value),
      ...[...this.servers]
        .flatMap((server) => this.nodesOf(server, ref))
        .flatMap((one) => (one.stage === "pending" && one !== reader ? one.resource : [])),
    ]);
    return listOf([...new Set([...known, ...unknown.map(({ value }) => value), ...copied])]) || undefined;
  }

  /** The Secrets of the run that must come after the write. */
  readersOf(write: WriteNode): SecretNode[] {
    for (const node of this.secrets.slice(this.indexed)) {
      for (const { place } of readsOf(node)) cached(this.readers, place, () => new Set()).add(node);
      if (findsOf(node).length > 0) this.finders.push(node);
    }
    this.indexed = this.secrets.length;
    const all = writesOf(write).flatMap(({ place }) => [...(this.readers.get(place) ?? [])]);
    return [...new Set([...all, ...this.finders])].filter((node) => this.feedersOf(node).includes(write));
  }

  /** The readers that the run has begun with, and that would keep the old value. */
  earlyReadersOf(write: WriteNode): SecretNode[] {
    return write.stage ? this.readersOf(write).filter(({ stage }) => stage !== undefined) : [];
  }

  /** Call it before a write and after. Only the host can order its resources, and it has ordered these wrongly. */
  checkOrder(write: WriteNode): void {
    const names = listOf([...new Set(this.earlyReadersOf(write).map(({ resource }) => resource))]);
    if (names)
      throw conflict(
        `${names} reads what this writes and comes before it, so it would keep the old value`,
        "Give it dependsOn for this resource",
      );
  }

  /** Call it when it is known whether the write has a new value. */
  noteWrite(write: WriteNode, hasNewValue: boolean): void {
    if (hasNewValue) write.stage ??= "pending";
    this.checkOrder(write);
  }

  /** Whether the Secret or the push waits for none of these. */
  isClearOf(node: SecretNode | WriteNode, waiting: ReadonlySet<SecretNode | WriteNode>): boolean {
    return ("push" in node ? this.sourcesOf(node) : this.feedersOf(node)).every((one) => !waiting.has(one));
  }
}

/** Enters a declaration's `keepIn` in the graph, as other Secrets of the run may read its key. */
export function keepingNode({ secret, stores }: Sourced, { api, graph }: { api: Objects; graph: Graph }): WriteNode {
  const { resource, metadata, spec, generated: { keepIn: remoteKey = "" } = {} } = secret;
  const data = (identitiesKeptBy(secret)[0]?.parts ?? []).map((property) => ({
    match: { remoteRef: { remoteKey, property } },
  }));
  const pushSpec = {
    secretStoreRefs: [spec.secretStoreRef ?? {}],
    selector: {},
    data: data.length > 0 ? data : [{ match: { remoteRef: { remoteKey } } }],
  };
  const node: WriteNode = {
    push: { resource, metadata, spec: pushSpec, onExisting: "fail" },
    stores,
    server: api.access.server,
    isKeeping: true,
  };
  graph.addWrite(node);
  return node;
}
