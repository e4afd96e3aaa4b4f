// A JSON document with references becomes one Go template, which both engines run alike.
import { randomUUID } from "node:crypto";
import * as z from "zod";
import { sharedFields } from "./declaration.js";
import { invalid } from "./errors.js";
import { type DataFromEntry, type ExternalSecretSpec, remoteRef, storeRef } from "./external-secret.js";
import { goLiteral } from "./formats.js";
import { fieldName, type Path, parse } from "./parse.js";
import { because, exactlyOne, isPlainObject, namespaceName, objectName, secretKey } from "./shapes.js";

/** The one key of a reference. It is drawn anew in each process, so no key of a user's can be it. */
export const REFERENCE = `reference ${randomUUID()}`;

export const referenceOptions = z.strictObject({
  as: z.enum(["string", "json"]).optional().meta({ description: '"json" parses the value.', default: '"string"' }),
  optional: z
    .boolean()
    .optional()
    .meta({ description: "Leaves the field or the item out when the value is missing.", default: "false" }),
});

const local = {
  secret: objectName.optional().meta({ description: "A Secret's name." }),
  configMap: objectName.optional().meta({ description: "A ConfigMap's name." }),
};
const reference = referenceOptions.extend({
  ...local,
  key: secretKey.optional().meta({ description: "The key of that Secret or ConfigMap." }),
  remote: remoteRef.optional().meta({ description: "A remote key." }),
  store: storeRef.optional().meta({ description: "The store of the remote key." }),
});
type Reference = z.output<typeof reference>;

const documentFields = {
  from: z
    .array(
      referenceOptions
        .extend({ ...local, key: secretKey.optional().meta({ description: "The key that holds a JSON object." }) })
        .meta({ title: "ParametersSource" })
        .check(exactlyOne("secret", "configMap")),
    )
    .optional()
    .meta({
      description:
        "Secrets and ConfigMaps of the same namespace, merged in this order and before `document`. With `key`, that key holds a JSON object. Without it, each key becomes a field.",
    }),
  document: z
    .custom<Record<string, unknown>>(isPlainObject, because("it must be an object", "Correct it"))
    .meta({ type: "Record<string, unknown>" })
    .optional()
    .meta({ description: "Any JSON object, with `Parameters.secretKey`, `configMapKey` and `remote` at any depth." }),
  references: z
    .array(
      reference
        .extend({
          at: z
            .array(z.string())
            .min(1)
            .meta({ description: "The fields that lead to the leaf. In a list, a number is an item's place." }),
        })
        .meta({ title: "PlacedReference" })
        .check(exactlyOne("secret", "configMap", "remote"))
        .refine(
          ({ remote, store, key }) => (remote ? store && !key : key && !store),
          because("it is not complete", "Give `key` with `secret` or `configMap`, and `store` with `remote`"),
        ),
    )
    .optional()
    .meta({
      description: "References as data, each put into `document` at its place. For languages other than TypeScript.",
    }),
  onConflict: z.enum(["last", "error"]).optional().meta({
    description:
      "When two sources set one top-level field, the later one's value replaces the earlier whole, or it is an error.",
    default: '"last"',
  }),
};

const { creationPolicy: _creation, deletionPolicy: _deletion, ...targetFields } = sharedFields;

export const parametersSettings = z.strictObject({
  namespace: namespaceName.meta({
    description: "The namespace of the Secret, and of every Secret and ConfigMap that the document refers to.",
  }),
  name: objectName.optional().meta({ description: "The Secret's name.", default: "the resource's name" }),
  key: secretKey.default("parameters.json").meta({ description: "The key that holds the document." }),
  ...documentFields,
  ...targetFields,
});

type Sources = z.output<z.ZodObject<typeof documentFields>>;
export type ConfigMaps = ReadonlyMap<string, Record<string, string> | undefined>;

const isReference = (value: unknown): value is Record<string, unknown> => isPlainObject(value) && REFERENCE in value;

function referencesIn(value: unknown, path: Path): { ref: Reference; path: Path }[] {
  if (isReference(value)) return [{ ref: parse(reference, value[REFERENCE], path), path }];
  const children = Array.isArray(value) ? [...value.entries()] : isPlainObject(value) ? Object.entries(value) : [];
  return children.flatMap(([key, item]) => referencesIn(item, [...path, key]));
}

function placed(into: unknown, [field, ...rest]: string[], leaf: object, path: Path): unknown {
  if (field === undefined) return leaf;
  if (Array.isArray(into) && /^\d+$/.test(field) && Number(field) <= into.length)
    return into.toSpliced(Number(field), 1, placed(into[Number(field)], rest, leaf, path));
  const object = into ?? {};
  if (!isPlainObject(object)) throw invalid(`the document has no place for "${field}"`, "Correct it", fieldName(path));
  return { ...object, [field]: placed(Object.hasOwn(object, field) ? object[field] : undefined, rest, leaf, path) };
}

const documentOf = ({ document = {}, references = [] }: Sources): Record<string, unknown> =>
  references.reduce(
    (into, { at, ...ref }, index) => placed(into, at, { [REFERENCE]: ref }, ["references", index, "at"]) as typeof into,
    document,
  );

export function allReferences(sources: Sources): Reference[] {
  return [...(sources.from ?? []), ...referencesIn(documentOf(sources), ["document"]).map(({ ref }) => ref)];
}

/** ESO wants a source even where the document has none, so a Secret that need not exist is named then. */
export function secretsRead(sources: Sources): string[] {
  const names = [...new Set(allReferences(sources).flatMap(({ secret }) => secret ?? []))].sort();
  return names.length > 0 ? names : ["no-such-secret"];
}

type Put = (expression: string) => string;

const act = (code: string): string => `{{ ${code} }}`;
const setIn = (dict: string, key: string, value: string): string => act(`$_ := set ${dict} ${key} ${value}`);
const failAt = (path: Path, cause: string): string => act(`fail ${goLiteral(`${fieldName(path)}: ${cause}`)}`);
const constant = (value: unknown): string => `(mustFromJson ${goLiteral(JSON.stringify(value))})`;

class Compiler {
  readonly data: NonNullable<ExternalSecretSpec["data"]> = [];
  private variables = 0;

  constructor(
    private readonly secrets: string[],
    private readonly configMaps: ConfigMaps,
  ) {}

  private fresh(): string {
    return `$v${this.variables++}`;
  }

  /** Code that sets up a dict of the source's keys, and the name of that dict. */
  private keysOf({ secret, configMap }: Reference): [code: string, dict: string] {
    const dict = this.fresh();
    if (configMap !== undefined) return [act(`${dict} := ${constant(this.configMaps.get(configMap) ?? {})}`), dict];
    const prefix = goLiteral(`s${this.secrets.indexOf(secret ?? "")}.`);
    return [
      `${act(`${dict} := dict`)}${act("range $k, $x := $")}${act(`if hasPrefix ${prefix} $k`)}${setIn(dict, `(trimPrefix ${prefix} $k)`, "$x")}{{ end }}{{ end }}`,
      dict,
    ];
  }

  /** Code that finds the reference's text, the dict that may hold it, and its key there. */
  private lookUp(ref: Reference, path: Path): [code: string, dict: string, key: string] {
    const { remote, configMap, key = "" } = ref;
    // Only the key that is used goes into the template.
    if (configMap !== undefined)
      return [
        "",
        constant(
          Object.fromEntries(Object.entries(this.configMaps.get(configMap) ?? {}).filter(([name]) => name === key)),
        ),
        goLiteral(key),
      ];
    if (!remote) return ["", "$all", goLiteral(`s${this.secrets.indexOf(ref.secret ?? "")}.${key}`)];
    // Named after its place, so that a failed read tells the place too.
    const name = `${fieldName(path)
      .replace(/[^\w.-]+/g, "_")
      .slice(0, 200)}-${this.data.length}`;
    // A missing property fails the read itself, so an optional one is looked for in the whole value.
    const isLate =
      ref.optional &&
      /^[\w-]+$/.test(remote.property ?? "") &&
      !remote.decodingStrategy &&
      !/(username_password|_cert)\//.test(remote.key);
    const { property = "", ...whole } = remote;
    this.data.push({ secretKey: name, remoteRef: isLate ? whole : remote, sourceRef: { storeRef: ref.store } });
    if (!isLate) return ["", "$all", goLiteral(name)];
    const dict = this.fresh();
    const toText = `${act(`range $k, $x := ${dict}`)}${act('if not (kindIs "string" $x)')}${setIn(dict, "$k", "(toRawJson $x)")}{{ end }}{{ end }}`;
    return [
      act(`${dict} := index $ ${goLiteral(name)} | default "{}" | mustFromJson`) + toText,
      dict,
      goLiteral(property),
    ];
  }

  private parsed(text: string, ref: Reference, path: Path, put: Put): string {
    if (ref.as !== "json") return put(text);
    const value = this.fresh();
    return `${act(`${value} := fromJson ${text}`)}${act(`if and (kindIs "invalid" ${value}) (ne (trim ${text}) "null")`)}${failAt(path, "the value is not JSON")}{{ end }}${put(value)}`;
  }

  private missing(ref: Reference, path: Path): string {
    const what = ref.remote
      ? `the remote key ${ref.remote.key}`
      : `${ref.key ? `the key ${ref.key} of ` : ""}${ref.secret ? `Secret ${ref.secret}` : `ConfigMap ${ref.configMap}`}`;
    return `${ref.optional ? "" : `{{ else }}${failAt(path, `${what} is missing${ref.key || ref.remote ? "" : " or empty"}`)}`}{{ end }}`;
  }

  private single(ref: Reference, path: Path, put: Put): string {
    const [code, dict, key] = this.lookUp(ref, path);
    return `${code}${act(`if hasKey ${dict} ${key}`)}${this.parsed(`(get ${dict} ${key})`, ref, path, put)}${this.missing(ref, path)}`;
  }

  value(value: unknown, path: Path, put: Put): string {
    if (isReference(value)) return this.single(parse(reference, value[REFERENCE], path), path, put);
    const own = this.fresh();
    if (Array.isArray(value)) {
      const items = value.map((item, index) =>
        this.value(item ?? null, [...path, index], (one) => act(`${own} = append ${own} ${one}`)),
      );
      return act(`${own} := list`) + items.join("") + put(own);
    }
    if (isPlainObject(value))
      return act(`${own} := dict`) + this.fields(value, path, (key, one) => setIn(own, goLiteral(key), one)) + put(own);
    if (typeof value === "string") return put(goLiteral(value));
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return put(constant(value));
    throw invalid(
      "it is not a JSON value",
      "Use text, a number, a boolean, null, a list or an object",
      fieldName(path),
    );
  }

  fields(object: Record<string, unknown>, path: Path, put: (key: string, expression: string) => string): string {
    const given = Object.entries(object).filter(([, item]) => item !== undefined);
    return given.map(([key, item]) => this.value(item, [...path, key], (one) => put(key, one))).join("");
  }

  source(ref: Reference, path: Path, put: (key: string, expression: string) => string): string {
    const spread = (dict: string, each: Reference): string =>
      `${act(`range $key, $item := ${dict}`)}${this.parsed("$item", each, path, (one) => put("$key", one))}{{ end }}`;
    if (ref.key !== undefined) {
      const asObject: Put = (value) =>
        `${act(`if not (kindIs "map" ${value})`)}${failAt(path, "the value is not a JSON object")}{{ end }}${spread(value, {})}`;
      return this.single({ ...ref, as: "json" }, path, asObject);
    }
    const [code, dict] = this.keysOf(ref);
    return `${code}${act(`if ${dict}`)}${spread(dict, ref)}${this.missing(ref, path)}`;
  }
}

/** `dataFrom` is for a store of the namespace's Secrets. Missing keys must reach the template, which knows their place. */
export function compileDocument(
  sources: Sources,
  configMaps: ConfigMaps,
): { template: string; data: ExternalSecretSpec["data"]; dataFrom: DataFromEntry[] } {
  const secrets = secretsRead(sources);
  const compiler = new Compiler(secrets, configMaps);
  const put = (path: Path, key: string, value: string): string => {
    const guard = `${act(`if hasKey $root ${key}`)}${failAt(path, "it sets a field that an earlier source has set")}{{ end }}`;
    return (sources.onConflict === "error" ? guard : "") + setIn("$root", key, value);
  };
  const template = [
    `{{ $root := dict }}{{ $all := dict }}{{ range $k, $x := . }}${setIn("$all", "$k", "$x")}{{ end }}`,
    ...(sources.from ?? []).map((ref, index) =>
      compiler.source(ref, ["from", index], (key, value) => put(["from", index], key, value)),
    ),
    compiler.fields(documentOf(sources), ["document"], (key, value) => put(["document", key], goLiteral(key), value)),
    "{{ toRawJson $root }}",
  ].join("");
  const dataFrom = secrets.map((key, index) => ({
    extract: { key },
    rewrite: [{ regexp: { source: "^", target: `s${index}.` } }],
  }));
  return { template, data: compiler.data, dataFrom };
}
