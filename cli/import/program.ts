// ESO's objects as the program that takes them over.

import { isKnownProvider } from "../../core/backends/stores.js";
import { describe, idOf, type ObjectRef, storeObjectOf } from "../../core/kube/objects.js";
import { metadataArgs, unmarked } from "../../core/manifests/imported.js";
import type { Entry, Inventory } from "../../core/manifests/inventory.js";
import {
  type DeclaredSecret,
  generatorUses,
  merges,
  type StoreRef,
  storeRefsOf,
  syncsOnce,
  targetName,
} from "../../core/schema/external-secret.js";
import { cached } from "../../core/schema/lazy.js";
import { EACH_NAMESPACE, type Selection } from "../../core/schema/namespaces.js";
import { valueAt } from "../../core/schema/parse.js";
import { type DeclaredPush, namedStores } from "../../core/schema/push-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { literal, Names, Variable } from "./typescript.js";

/** What the API server fills in. */
const DEFAULTS: Record<string, unknown[]> = {
  conversionStrategy: ["Default", "None"],
  decodingStrategy: ["None"],
  metadataPolicy: ["None"],
  nullBytePolicy: ["Ignore"],
  creationPolicy: ["Owner"],
  deletionPolicy: ["Retain", "None"],
  updatePolicy: ["Replace"],
  mergePolicy: ["Replace"],
  engineVersion: ["v2"],
  refreshInterval: ["1h", "1h0m0s"],
};

function bare<T extends object>(value: T | undefined): T | undefined {
  return (
    value && (Object.fromEntries(Object.entries(value).filter(([key, item]) => !DEFAULTS[key]?.includes(item))) as T)
  );
}

const selectionArgs = ({ namespaces, selectors }: Selection): object => ({
  namespaces: namespaces.length > 0 || selectors.length === 0 ? namespaces : undefined,
  namespaceSelectors: selectors.length > 0 ? selectors : undefined,
});

const sourceIdOf = ({ metadata, spec }: DeclaredPush): string =>
  idOf({ ...metadata, name: spec.selector.secret?.name ?? "" });

const engine = new Variable("engine");
const onExisting = "adopt";

export class Program {
  readonly warnings: string[] = [];
  private readonly classes = new Set(["Operator"]);
  private readonly statements: string[] = [];
  private readonly stores = new Map<string, Variable>();
  private readonly secrets = new Map<string, Variable>();
  private readonly variables = new Names();
  private readonly resources = new Map<string, Names>();

  constructor({ stores, secrets, fanOuts, pushes }: Pick<Inventory, "stores" | "secrets" | "fanOuts" | "pushes">) {
    for (const entry of stores.values()) if (entry.value) this.addStore(entry as Entry<DeclaredStore>);
    const pushed = new Set(pushes.map(({ value: { push } }) => sourceIdOf(push)));
    for (const { value } of secrets) this.addSecret(value, pushed);
    for (const { name = "", selection, each } of fanOuts.map(({ value }) => value)) {
      const named = name === each.metadata.name ? undefined : name;
      if (storeRefsOf(each.spec).some(({ ref }) => ref.kind !== "ClusterSecretStore"))
        this.warnings.push(`${each.resource} is left out: it reads a SecretStore of each namespace`);
      else
        this.add(
          "ClusterExternalSecret",
          { name },
          { ...selectionArgs(selection), clusterExternalSecretName: named, ...this.secretArgs(each) },
        );
    }
    for (const { value } of pushes) this.addPush(value.push, value.selection);
  }

  private call(kind: string, place: { name: string; namespace?: string }, args: object): string {
    const name = cached(this.resources, kind.replace(/\..*/, ""), () => new Names()).unique(
      idOf(place).replace("/", "-"),
    );
    this.classes.add(kind.replace(/\..*/, ""));
    return `${kind.includes(".") ? "" : "new "}${kind}(${JSON.stringify(name)}, ${literal(args)});`;
  }

  private add(kind: string, place: { name: string; namespace?: string }, args: object): void {
    this.statements.push(this.call(kind, place, args));
  }

  /** One that is pushed gets a name, so that its push waits for it. */
  private addSecret(secret: DeclaredSecret, pushed: Set<string>): void {
    const id = idOf({ ...secret.metadata, name: targetName(secret) });
    const call = this.call("ExternalSecret", secret.metadata, this.secretArgs(secret));
    const { manifest, creationPolicy } = secret.spec.target ?? {};
    if (!pushed.has(id) || manifest || creationPolicy === "None") return void this.statements.push(call);
    const variable = this.variables.variable(`${id}-secret`);
    this.secrets.set(id, variable);
    this.statements.push(`const ${variable.name} = ${call}`);
  }

  private declareStore(ref: ObjectRef, kind: string, args: object): Variable {
    const variable = this.variables.variable(`${idOf(ref)}-store`);
    this.statements.push(
      `const ${variable.name} = ${this.call(kind, ref, { engine, name: ref.name, namespace: ref.namespace, ...args })}`,
    );
    return variable;
  }

  private addStore({ value: store, found }: Entry<DeclaredStore>): void {
    const given = valueAt(found.content, ["spec", "provider"]);
    const provider = isKnownProvider(store.provider.name) ? given : { other: given };
    const args = {
      provider,
      ...store.settings,
      ...unmarked(store),
      onExisting,
    };
    this.stores.set(describe(store), this.declareStore(store, store.kind, args));
  }

  /** One that is not among the objects is only named. */
  private store(named: StoreRef | undefined, namespace: string): Variable | undefined {
    const ref = named && storeObjectOf(named, namespace);
    return ref && cached(this.stores, describe(ref), () => this.declareStore(ref, `${ref.kind}.existing`, {}));
  }

  /** Taking an ExternalSecret over edits it, and after an edit ESO runs its generators again. */
  private scheduleOf({ resource, spec }: DeclaredSecret): object {
    const { refreshInterval, refreshPolicy, syncWindows } = spec;
    if (generatorUses(spec).length === 0 || syncsOnce(spec)) return { refreshInterval, refreshPolicy, syncWindows };
    if (refreshPolicy !== "OnChange") {
      this.warnings.push(`${resource} gets new generated values at each refresh, and so at the first \`pulumi up\``);
      return { refreshInterval, refreshPolicy: "Periodic", syncWindows };
    }
    this.warnings.push(
      `${resource} becomes "CreatedOnce": under "OnChange", taking it over would make its values again`,
    );
    return { refreshPolicy: "CreatedOnce" };
  }

  private secretArgs(secret: DeclaredSecret): object {
    const { metadata, spec } = secret;
    const optional = (entry: string): true | undefined => secret.optional?.includes(entry) || undefined;
    const { namespace } = metadata;
    const { name = metadata.name, template, manifest, ...policies } = bare(spec.target) ?? {};
    const sourceOf = (source?: { storeRef?: StoreRef }): object | undefined =>
      source?.storeRef ? { storeRef: this.store(source.storeRef, namespace) } : source;
    const main = storeRefsOf(spec).length > 0 ? this.store(spec.secretStoreRef, namespace) : undefined;
    return {
      ...(main ? { store: main } : { engine }),
      namespace: namespace === EACH_NAMESPACE ? undefined : namespace,
      name,
      externalSecretName: name !== metadata.name || merges(secret) ? metadata.name : undefined,
      data: spec.data?.map(({ secretKey, remoteRef, sourceRef }) => ({
        secretKey,
        remoteRef: bare(remoteRef),
        sourceRef: sourceOf(sourceRef),
        optional: optional(`data.${secretKey}`),
      })),
      dataFrom: spec.dataFrom?.map(({ extract, find, rewrite, sourceRef }, index) => ({
        extract: bare(extract),
        find: bare(find),
        rewrite,
        sourceRef: sourceOf(sourceRef),
        optional: optional(`dataFrom[${index}]`),
      })),
      template: bare(template),
      target: manifest && { manifest },
      ...policies,
      ...bare(this.scheduleOf(secret)),
      ...metadataArgs(secret, this.warnings),
      onExisting,
    };
  }

  private addPush(push: DeclaredPush, selection: Selection | undefined): void {
    const { resource, metadata, spec } = push;
    const { secretStoreRefs, selector, data, template, ...policies } = spec;
    const refs = namedStores(spec);
    if (refs.length < secretStoreRefs.length || (selection && refs.some(({ kind }) => kind !== "ClusterSecretStore"))) {
      this.warnings.push(`${resource} is left out: it chooses its stores by label, or by namespace`);
      return;
    }
    if (selector.generatorRef)
      this.warnings.push(`${resource} pushes a new generated value at each refresh, and so at the first \`pulumi up\``);
    const stores = refs.map((ref) => this.store(ref, metadata.namespace));
    this.add(selection ? "ClusterPushSecret" : "PushSecret", selection ? { name: metadata.name } : metadata, {
      store: stores.length === 1 ? stores[0] : stores,
      ...(selection ? selectionArgs(selection) : { namespace: metadata.namespace }),
      name: metadata.name,
      ...(selector.secret?.name
        ? { secret: this.secrets.get(sourceIdOf(push)) ?? selector.secret.name }
        : { selector }),
      data: data?.map(bare),
      template: bare(template),
      ...bare(policies),
      onExisting,
    });
  }

  get isEmpty(): boolean {
    return this.statements.length === 0;
  }

  toString(): string {
    const head = `import { ${[...this.classes].sort().join(", ")} } from "pulumi-external-secrets";`;
    return [head, 'const engine = new Operator("eso", { install: false });', ...this.statements].join("\n\n");
  }
}
