// ESO's own objects become declarations.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { decodeBase64 } from "../../core/content/go/base64.js";
import { type DataObject, describe, type Kind, type ObjectRef } from "../../core/kube/objects.js";
import { asFault, type Fault, invalid, nameOfLocation } from "../../core/schema/errors.js";
import {
  admittedSpec,
  type DeclaredSecret,
  externalSecretSpec,
  type OnExisting,
  type StoreKind,
} from "../../core/schema/external-secret.js";
import { check, fieldName, type Problem } from "../../core/schema/parse.js";
import { pathOfInlineCredential } from "../../core/schema/references.js";
import {
  annotations,
  defined,
  isPlainObject,
  labels,
  namespaceName,
  objectName,
  stringMap,
} from "../../core/schema/shapes.js";
import { checkReferences, conditions, type DeclaredStore, storeSettings } from "../../core/schema/store.js";
import { provider } from "../../core/sync/stores.js";
import { documentsOf, type Found } from "./documents.js";
import type { SourceFile } from "./files.js";

const metadata = z.object({
  name: objectName,
  namespace: namespaceName.optional(),
  labels: labels.optional(),
  annotations: annotations.optional(),
});
const esoObject = <S extends z.ZodType>(spec: S) =>
  z.strictObject({
    apiVersion: z.enum(["external-secrets.io/v1", "external-secrets.io/v1beta1"]),
    kind: z.string(),
    metadata,
    spec,
    status: z.unknown().optional(),
  });
const storeObject = esoObject(z.strictObject({ provider, conditions: conditions.optional(), ...storeSettings }));
const [runnable, admitted] = [esoObject(externalSecretSpec), esoObject(admittedSpec)];
const dataObject = z.object({
  metadata,
  type: z.string().optional(),
  immutable: z.boolean().optional(),
  data: stringMap.optional(),
  stringData: stringMap.optional(),
});

const ESO_KINDS = ["ExternalSecret", "SecretStore", "ClusterSecretStore"];
const CORE_KINDS = ["Secret", "ConfigMap", "Namespace", "ServiceAccount"];

/** Also with a slip in its API group, so that the slip is reported. */
export const isEsoObject = ({ apiVersion = "", kind }: Record<string, unknown>): boolean =>
  kind !== undefined &&
  (/^(generators?\.)?external-?secrets?\.io(\/|$)/.test(String(apiVersion)) ||
    (ESO_KINDS.includes(String(kind)) && !String(apiVersion).includes("/")));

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
  /** These two by `describe`. A store that is faulty has no value. */
  readonly stores = new Map<string, Entry<DeclaredStore | undefined>>();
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

  /** Gives the problems that it has added to `faults`. Any other kind is passed over. */
  add(found: Found): Problem[] {
    const { apiVersion = "", kind, metadata: given } = found.content;
    const isEso = isEsoObject(found.content);
    if (isEso && !ESO_KINDS.includes(String(kind))) this.others.push(found);
    if (isEso ? !ESO_KINDS.includes(String(kind)) : apiVersion !== "v1" || !CORE_KINDS.includes(String(kind)))
      return [];
    const { name, namespace } = isPlainObject(given) ? given : {};
    const isGlobal = kind === "ClusterSecretStore" || kind === "Namespace";
    const ref = {
      kind: kind as Kind,
      name: String(name ?? ""),
      namespace: isGlobal ? undefined : String(namespace || this.options.namespace()),
    };
    const resource = describe(ref);
    const twin = this.seen.get(resource);
    this.seen.set(resource, twin ?? found);
    const problems = twin
      ? problemsOfTwin(found, twin)
      : kind === "ExternalSecret"
        ? this.addSecret(found, ref)
        : isEso
          ? this.addStore(found, ref)
          : this.addObject(found, ref);
    for (const problem of problems) this.faults.push(faultIn(found, resource, problem));
    return problems;
  }

  private addSecret(found: Found, ref: ObjectRef): Problem[] {
    const { value, problems } = check(this.options.asWebhook ? admitted : runnable, found.content);
    if (!value) return problems;
    const secret = {
      resource: describe(ref),
      metadata: defined({ ...value.metadata, namespace: ref.namespace ?? "" }),
      spec: value.spec,
      onExisting: this.options.onExisting ?? "fail",
      keepOnDestroy: false,
      forceSync: value.metadata.annotations?.["force-sync"],
    };
    this.secrets.push({ value: secret, found });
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
      return [{ path, cause: "ESO takes no credential as text", fix: "Refer to a Secret, with name and key" }];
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
