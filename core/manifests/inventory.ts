// ESO's own objects become declarations.

import { isDeepStrictEqual } from "node:util";
import { decodeBase64 } from "../content/go/base64.js";
import { type DataObject, describe, isOfCluster, type Kind, type ObjectRef } from "../kube/objects.js";
import { asFault, type Fault, invalid, nameOfLocation } from "../schema/errors.js";
import {
  type DeclaredSecret,
  type ExternalSecretSpec,
  generatorUses,
  type OnExisting,
  type StoreKind,
} from "../schema/external-secret.js";
import type { DeclaredGenerator } from "../schema/generator.js";
import { FURTHER_KINDS } from "../schema/manifests.js";
import { EACH_NAMESPACE, type FanOut, type Selection, selectionOf } from "../schema/namespaces.js";
import { check, fieldName, type Problem, valueAt } from "../schema/parse.js";
import type { DeclaredPush } from "../schema/push-secret.js";
import { pathOfInlineCredential } from "../schema/references.js";
import { defined, isPlainObject } from "../schema/shapes.js";
import { checkReferences, type DeclaredStore } from "../schema/store.js";
import {
  CLUSTER_GENERATOR,
  generatorObjectOf,
  isKnownGenerator,
  toDeclaredGenerator,
} from "../sync/sources/generators.js";
import { settingsIn } from "./annotations.js";
import { documentsOf, type Found } from "./documents.js";
import type { SourceFile } from "./files.js";
import {
  admittedObject,
  clusterPushObject,
  dataObject,
  fanOutObject,
  generatorObject,
  pushObject,
  runnableObject,
  storeObject,
} from "./objects.js";
import { nameOfDocument, slipIn } from "./slips.js";

const ESO_KINDS = ["ExternalSecret", "SecretStore", "ClusterSecretStore"];
const CORE_KINDS = ["Secret", "ConfigMap", "Namespace", "ServiceAccount"];

/** Also with a slip in its API group, so that the slip is reported. */
export const isEsoObject = ({ apiVersion = "", kind }: Record<string, unknown>): boolean =>
  kind !== undefined &&
  (/^(generators?\.)?external-?secrets?\.io(\/|$)/.test(String(apiVersion)) ||
    (ESO_KINDS.includes(String(kind)) && !String(apiVersion).includes("/")));

const INLINE_CREDENTIAL = { cause: "ESO takes no credential as text", fix: "Refer to a Secret, with name and key" };

export interface Entry<T> {
  value: T;
  found: Found;
}

export interface Options {
  /** For objects that name none. */
  namespace(): string;
  onExisting?: OnExisting;
  /** Also refuses what only ESO's webhook would. */
  asWebhook?: boolean;
  /** Set where only these of `FURTHER_KINDS` are run, and a generator that cannot be read is left to the operator. */
  only?: readonly string[];
}

/** A problem as a fault that names the file and the line. */
export function faultIn(found: Found, resource: string, { path, cause, fix }: Problem): Fault {
  return invalid(cause, fix, fieldName(path)).at({ resource, location: found.locate(path) });
}

function problemsOfTwin(found: Found, twin: Found): Problem[] {
  if (isDeepStrictEqual(twin.content, found.content)) return [];
  const cause = `it is also declared at ${nameOfLocation(twin.locate())}, and differs`;
  return [{ path: ["metadata", "name"], cause, fix: "Remove or rename one" }];
}

export class Inventory {
  readonly secrets: Entry<DeclaredSecret>[] = [];
  readonly fanOuts: Entry<FanOut<DeclaredSecret>>[] = [];
  /** `selection` is set for a ClusterPushSecret. */
  readonly pushes: Entry<{ push: DeclaredPush; selection?: Selection }>[] = [];
  /** These three by `describe`. A store that is faulty has no value. */
  readonly stores = new Map<string, Entry<DeclaredStore | undefined>>();
  readonly generators = new Map<string, Entry<DeclaredGenerator>>();
  readonly objects = new Map<string, DataObject>();
  /** ESO's objects of the kinds that only its controller runs. */
  readonly others: Found[] = [];
  readonly faults: Fault[] = [];
  private readonly seen = new Map<string, Found>();

  constructor(private readonly options: Options) {}

  read(files: SourceFile[]): this {
    for (const file of files) {
      const { found, faults } = documentsOf(file);
      this.faults.push(...faults);
      for (const one of found) this.add(one);
    }
    return this;
  }

  private adderOf(found: Found): ((found: Found, ref: ObjectRef) => Problem[]) | undefined {
    const [apiVersion, kind] = [String(found.content.apiVersion ?? ""), String(found.content.kind)];
    if (!isEsoObject(found.content))
      return apiVersion === "v1" && CORE_KINDS.includes(kind) ? this.addObject : undefined;
    if (ESO_KINDS.includes(kind)) return kind === "ExternalSecret" ? this.addSecret : this.addStore;
    if ((this.options.only ?? FURTHER_KINDS).some((one) => one === kind))
      return kind === "ClusterExternalSecret" ? this.addFanOut : this.addPush;
    const made = kind === CLUSTER_GENERATOR ? String(valueAt(found.content, ["spec", "kind"])) : kind;
    if (isKnownGenerator(made)) return this.addGenerator;
    this.others.push(found);
    return undefined;
  }

  /** Gives the problems that it has added to `faults`. Any other kind is passed over. */
  add(found: Found): Problem[] {
    const slip = slipIn(found);
    if (slip) {
      this.faults.push(faultIn(found, nameOfDocument(found), slip));
      return [slip];
    }
    const adder = this.adderOf(found);
    if (!adder) return [];
    const { kind, metadata: given } = found.content;
    const { name, namespace } = isPlainObject(given) ? given : {};
    const ref = {
      kind: kind as Kind,
      name: String(name ?? ""),
      namespace: isOfCluster(String(kind)) ? undefined : String(namespace || this.options.namespace()),
    };
    const resource = describe(ref);
    const twin = this.seen.get(resource);
    this.seen.set(resource, twin ?? found);
    let problems: Problem[];
    try {
      problems = twin ? problemsOfTwin(found, twin) : adder.call(this, found, ref);
    } catch (error) {
      problems = [problemOf(error, [])];
    }
    if (this.options.only && adder === this.addGenerator) return [];
    for (const problem of problems) this.faults.push(faultIn(found, resource, problem));
    return problems;
  }

  /** With the generators of the input that it names. */
  withGenerators(secret: DeclaredSecret): DeclaredSecret {
    const generators = generatorUses(secret.spec).flatMap(
      ({ ref }) => this.generators.get(describe(generatorObjectOf(ref, secret.metadata.namespace)))?.value ?? [],
    );
    return generators.length > 0 ? { ...secret, generators: [...new Set(generators)] } : secret;
  }

  private secretOf(ref: ObjectRef, metadata: DeclaredSecret["metadata"], spec: ExternalSecretSpec): DeclaredSecret {
    return {
      resource: describe(ref),
      metadata: defined(metadata),
      spec,
      onExisting: this.options.onExisting ?? "fail",
      keepOnDestroy: false,
      ...settingsIn(metadata, spec),
    };
  }

  private addSecret(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(this.options.asWebhook ? admittedObject : runnableObject, found.content);
    if (value)
      this.secrets.push({
        value: this.secretOf(ref, { ...value.metadata, namespace: ref.namespace ?? "" }, value.spec),
        found,
      });
    return problems;
  }

  private addFanOut(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(fanOutObject, found.content);
    if (!value) return problems;
    const { externalSecretName: name = ref.name, externalSecretMetadata, externalSecretSpec } = value.spec;
    const each = this.secretOf(ref, { ...externalSecretMetadata, name, namespace: EACH_NAMESPACE }, externalSecretSpec);
    const forceSync = value.metadata.annotations?.["force-sync"];
    // ESO runs a generator for each namespace. They share a value only where it is given one place.
    const sharedAs = (each.generated?.keepIn ?? each.generated?.backingNamespace) && ref.name;
    this.fanOuts.push({
      value: {
        name: ref.name,
        selection: selectionOf(value.spec),
        each: { ...each, forceSync, isNameFixed: true, sharedAs },
      },
      found,
    });
    return [];
  }

  private addPush(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(ref.namespace ? pushObject : clusterPushObject, found.content);
    if (!value) return problems;
    const [spec, selection] =
      "pushSecretSpec" in value.spec ? [value.spec.pushSecretSpec, selectionOf(value.spec)] : [value.spec];
    const metadata = { name: ref.name, namespace: ref.namespace ?? EACH_NAMESPACE };
    const onExisting = this.options.onExisting === "adopt" ? "adopt" : "fail";
    this.pushes.push({ value: { push: { resource: describe(ref), metadata, spec, onExisting }, selection }, found });
    return [];
  }

  private addGenerator(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(generatorObject, found.content);
    if (!value) return problems;
    const generator = toDeclaredGenerator(ref as DeclaredGenerator["ref"], value.spec);
    if (pathOfInlineCredential(generator.spec)) return [{ path: ["spec"], ...INLINE_CREDENTIAL }];
    this.generators.set(describe(ref), { value: generator, found });
    return [];
  }

  private addStore(found: Found, ref: ObjectRef): Problem[] {
    const resource = describe(ref);
    this.stores.set(resource, { value: undefined, found });
    const { value, problems } = check(storeObject, found.content);
    if (!value) return problems;
    const { provider, ...settings } = value.spec;
    const store = { ...value.metadata, ...ref, kind: ref.kind as StoreKind, resource, provider, settings };
    const inline = pathOfInlineCredential(provider.config);
    if (inline) {
      const path = ["spec", "provider", provider.name, ...inline];
      return [{ path, ...INLINE_CREDENTIAL }];
    }
    try {
      checkReferences(store);
    } catch (error) {
      return [problemOf(error, ["spec"])];
    }
    this.stores.set(resource, { value: store, found });
    return [];
  }

  private addObject(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(dataObject, found.content);
    // Such an object matters only if something refers to it, and that then fails.
    if (!value)
      return ref.kind === "Secret" || ref.kind === "ConfigMap"
        ? problems.filter(({ path }) => path[0] !== "metadata")
        : [];
    const { stringData = {}, data = {}, ...rest } = value;
    // A Secret that SOPS has encrypted is of no use as it stands.
    if (found.content.sops !== undefined) return [];
    const bad =
      ref.kind === "Secret" && Object.keys(data).find((key) => typeof decodeBase64(data[key] ?? "") === "number");
    if (bad) return [{ path: ["data", bad], cause: "it is not base64", fix: "Encode it, or move it to stringData" }];
    const encoded = Object.entries(stringData).map(([key, text]) => [key, Buffer.from(text).toString("base64")]);
    this.objects.set(describe(ref), {
      ...rest,
      metadata: { ...rest.metadata, namespace: ref.namespace },
      data: { ...data, ...Object.fromEntries(encoded) },
    });
    return [];
  }
}

/** A fault as a problem at a field below `prefix`. */
export function problemOf(error: unknown, prefix: PropertyKey[]): Problem {
  const { field = "", cause, fix } = asFault(error).details;
  const steps = [...field.matchAll(/\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([\w-]+)/g)];
  return {
    path: [
      ...prefix,
      ...steps.map(([, index, quoted, name]) => (index ? Number(index) : (name ?? String(JSON.parse(quoted ?? '""'))))),
    ],
    cause,
    fix,
  };
}
