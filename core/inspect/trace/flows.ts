// Builds the graph from the objects of a cluster or of a repository. It asks no manager, and reads no Secret's data.

import { admits } from "../../backends/conditions.js";
import { Regexp } from "../../content/go/regexp.js";
import { describe, idOf, type KubeObject, storeObjectOf } from "../../kube/objects.js";
import { foundInCluster } from "../../manifests/documents.js";
import { Inventory } from "../../manifests/inventory.js";
import type { StoreRef } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import { selectionOf } from "../../schema/namespaces.js";
import { valueAt } from "../../schema/parse.js";
import { type DeclaredStore, matchesSelector } from "../../schema/store.js";
import { readClaims } from "../../sync/claims/claims.js";
import { controllerOf } from "../../sync/claims/ownership.js";
import { spellingsOf } from "../../sync/direct/reads.js";
import { placeOf } from "../../sync/push/rules.js";
import { chosenAmong } from "../../sync/sources/selection.js";
import { Graph, type Node } from "./graph.js";
import { itemsAt, textAt, usesOfPod, WORKLOADS } from "./pods.js";

function mayFind(find: unknown, key: string): boolean {
  try {
    return (
      key.startsWith(textAt(find, "path") ?? "") && Regexp.ofText(textAt(find, "name", "regexp") ?? "").testText(key)
    );
  } catch {
    return false;
  }
}

export class Flows {
  readonly graph = new Graph();
  /** The Secrets whose claims name no keys, as a release wrote them that recorded none. */
  readonly keyless = new Set<Node>();
  private readonly inventory = new Inventory({ namespace: () => "" });
  private readonly byKind = new Map<string | undefined, KubeObject[]>();

  /** Each object that belongs in a namespace has one. */
  constructor(objects: KubeObject[]) {
    for (const object of objects) cached(this.byKind, object.kind, () => []).push(object);
    for (const store of this.all("SecretStore", "ClusterSecretStore")) this.addStore(store);
    for (const one of this.all("ExternalSecret")) this.addSecret(valueAt(one, ["spec"]), one, one.metadata);
    for (const one of this.all("PushSecret")) this.addPush(valueAt(one, ["spec"]), one, one.metadata.namespace ?? "");
    for (const one of this.all("ClusterExternalSecret", "ClusterPushSecret")) this.addSpread(one);
    for (const secret of this.all("Secret")) this.addClaims(secret);
    this.addWorkloads();
  }

  private all(...kinds: string[]): KubeObject[] {
    return kinds.flatMap((kind) => this.byKind.get(kind) ?? []);
  }

  private nodeOf({ kind = "", metadata }: KubeObject): Node {
    return this.graph.node(kind, metadata.name, metadata.namespace);
  }

  private use(name: string | undefined, namespace: string | undefined, by: Node, how: string): void {
    if (name && namespace) this.graph.link(this.graph.node("Secret", name, namespace), by, how);
  }

  private addStore(object: KubeObject): void {
    this.inventory.add(foundInCluster(object));
    const node = this.nodeOf(object);
    const search = (value: unknown, field: string): void => {
      const isReference =
        textAt(value, "key") && field !== "serviceAccountRef" && textAt(value, "type") !== "ConfigMap";
      if (isReference) this.use(textAt(value, "name"), node.namespace ?? textAt(value, "namespace"), node, "login");
      if (typeof value === "object") for (const [inner, item] of Object.entries(value ?? {})) search(item, inner);
    };
    search(valueAt(object, ["spec", "provider"]), "");
  }

  /** Two stores of one manager lead to the same key. Gives its node, and the store's name. */
  private key(kind: "Key" | "Search", name: string, ref: unknown, namespace: string): [Node, string] {
    const what = describe(
      storeObjectOf({ name: textAt(ref, "name") ?? "", kind: textAt(ref, "kind") } as StoreRef, namespace),
    );
    const store = this.inventory.stores.get(what)?.value;
    const node = this.graph.node(kind, name, undefined, store ? placeOf(store, name, namespace) : `${what} ${name}`);
    if (kind === "Key") this.graph.spellings.set(node, spellingsOf(store, name));
    return [node, what];
  }

  private generator(ref: unknown, namespace: string): Node {
    const kind = textAt(ref, "kind") ?? "";
    return this.graph.node(kind, textAt(ref, "name") ?? "", kind.startsWith("Cluster") ? undefined : namespace);
  }

  private addSecret(
    spec: unknown,
    by: KubeObject,
    { name, namespace = "" }: { name: string; namespace?: string },
  ): void {
    const secret = this.graph.node(
      textAt(spec, "target", "manifest", "kind") ?? "Secret",
      textAt(spec, "target", "name") ?? name,
      namespace,
    );
    const writer = `${by.kind} "${idOf(by.metadata)}"`;
    for (const entry of [...itemsAt(spec, "data"), ...itemsAt(spec, "dataFrom")]) {
      const [generator, find] = [valueAt(entry, ["sourceRef", "generatorRef"]), valueAt(entry, ["find"])];
      const key = textAt(entry, "remoteRef", "key") ?? textAt(entry, "extract", "key");
      if (generator) this.graph.link(this.generator(generator, namespace), secret, writer);
      if (generator || !(find ?? key)) continue;
      const ref = valueAt(entry, ["sourceRef", "storeRef"]) ?? valueAt(spec, ["secretStoreRef"]);
      const terms = [textAt(find, "path"), textAt(find, "name", "regexp"), JSON.stringify(valueAt(find, ["tags"]))];
      const [node, store] = this.key(key ? "Key" : "Search", key ?? terms.filter(Boolean).join(" "), ref, namespace);
      if (!key) this.graph.searches.set(node, (one) => mayFind(find, one));
      this.graph.link(node, secret, `${writer} through ${store}`);
    }
    for (const from of itemsAt(spec, "target", "template", "templateFrom"))
      this.use(textAt(from, "secret", "name"), namespace, secret, "template");
  }

  private addPush(spec: unknown, by: KubeObject, namespace: string): void {
    const [push, generator] = [this.nodeOf(by), valueAt(spec, ["selector", "generatorRef"])];
    if (generator) this.graph.link(this.generator(generator, namespace), push, "source");
    this.use(textAt(spec, "selector", "secret", "name"), namespace, push, "source");
    const labels = valueAt(spec, ["selector", "secret", "selector"]);
    for (const { metadata } of labels ? this.all("Secret") : [])
      if (metadata.namespace === namespace && matchesSelector(labels as object, metadata.labels ?? {}))
        this.use(metadata.name, namespace, push, "source");
    for (const ref of itemsAt(spec, "secretStoreRefs")) {
      for (const entry of itemsAt(spec, "data")) {
        const [node, store] = this.key("Key", textAt(entry, "match", "remoteRef", "remoteKey") ?? "", ref, namespace);
        this.graph.link(push, node, `through ${store}`);
      }
    }
  }

  /** For a repository. A cluster has the objects that these have made. */
  private addSpread(object: KubeObject): void {
    const spec = valueAt(object, ["spec"]) ?? {};
    const selection = selectionOf(spec);
    for (const namespace of new Set([...selection.namespaces, ...chosenAmong(this.all("Namespace"), selection)])) {
      const name = textAt(spec, "externalSecretName") ?? object.metadata.name;
      if (object.kind === "ClusterPushSecret") this.addPush(valueAt(spec, ["pushSecretSpec"]), object, namespace);
      else this.addSecret(valueAt(spec, ["externalSecretSpec"]), object, { name, namespace });
    }
  }

  private addClaims(object: KubeObject): void {
    for (const { store, stack, resource, made, reads } of readClaims(object).claims.filter(
      (one) => !one.externalSecret,
    )) {
      if (!store && !made) continue;
      const [secret, { keys = [], finds = [] } = {}] = [this.nodeOf(object), reads];
      const how = `${resource} of ${stack} through ${store}`;
      for (const spellings of keys) {
        const key = this.graph.node("Key", spellings[0] ?? "", undefined, `${stack} ${spellings.toSorted()}`);
        this.graph.spellings.set(key, spellings);
        this.graph.link(key, secret, how);
      }
      for (const { path, regexp } of finds) {
        const search = this.graph.node("Search", [path, regexp].filter(Boolean).join(" ") || "any key");
        this.graph.searches.set(search, (one) => mayFind({ path, name: { regexp } }, one));
        this.graph.link(search, secret, how);
      }
      if (keys.length + finds.length > 0) continue;
      if (!reads && store?.includes("Store/")) this.keyless.add(secret);
      this.graph.link(
        this.graph.node("Declaration", `${resource.replaceAll('"', "")} of ${stack}`),
        secret,
        store ? `through ${store}` : "generated",
      );
    }
  }

  private addWorkloads(): void {
    const accounts = new Map(this.all("ServiceAccount").map((one) => [idOf(one.metadata), one]));
    for (const [kind, path] of Object.entries(WORKLOADS)) {
      // Its controller stands for what it has made.
      for (const object of this.all(kind).filter((one) => !((controllerOf(one)?.kind ?? "") in WORKLOADS))) {
        const [pod, { namespace }] = [valueAt(object, path), object.metadata];
        const account = accounts.get(idOf({ namespace, name: textAt(pod, "serviceAccountName") ?? "default" }));
        const node = this.nodeOf(object);
        for (const [name, how] of usesOfPod(pod, account)) this.use(name, namespace, node, how);
      }
    }
    for (const ingress of this.all("Ingress"))
      for (const tls of itemsAt(ingress, "spec", "tls"))
        this.use(textAt(tls, "secretName"), ingress.metadata.namespace, this.nodeOf(ingress), "tls");
  }

  /** The synced Secrets that nothing uses. */
  get unused(): Node[] {
    const { graph } = this;
    return graph.nodes.filter(
      (one) => one.kind === "Secret" && graph.at(one, "to").length > 0 && graph.at(one, "from").length === 0,
    );
  }

  /** The known namespaces that may use each store. Undefined where every namespace may. */
  get admitted(): { store: string; namespaces?: string[] }[] {
    const named = (store: DeclaredStore): KubeObject[] =>
      (store.settings.conditions ?? []).flatMap(({ namespaces = [] }) =>
        namespaces.map((name) => ({ metadata: { name } })),
      );
    return [...this.inventory.stores].flatMap(([what, { value: store }]) => {
      if (!store) return [];
      if (!store.settings.conditions?.length)
        return { store: what, namespaces: store.namespace ? [store.namespace] : undefined };
      const chosen = [...named(store), ...this.all("Namespace")].filter(({ metadata }) =>
        admits(store, metadata.name, metadata.labels ?? {}),
      );
      return { store: what, namespaces: [...new Set(chosen.map(({ metadata }) => metadata.name))].sort() };
    });
  }
}
