// What the API server would refuse, found before anything is written and said without the value.
import { invalid, quote, within } from "../schema/errors.js";
import type { ExternalSecretSpec, Template } from "../schema/external-secret.js";
import { fieldName, type Path } from "../schema/parse.js";
import { LABEL_RULE, LABEL_VALUE, METADATA_KEY, SECRET_KEY, SECRET_KEY_RULE } from "../schema/shapes.js";
import type { Content } from "./content.js";
import { type Bytes, fromText } from "./go/bytes.js";
import { parseJson } from "./go/json.js";
import { Regexp } from "./go/regexp.js";
import { Dict } from "./go/values.js";
import { HIDDEN_KEY } from "./key-names.js";
import { compile } from "./template/execute.js";

export const MAX_SECRET_BYTES = 1024 * 1024;

const REQUIRED_KEYS = new Map([
  ["kubernetes.io/tls", ["tls.crt", "tls.key"]],
  ["kubernetes.io/dockerconfigjson", [".dockerconfigjson"]],
  ["kubernetes.io/dockercfg", [".dockercfg"]],
  ["kubernetes.io/ssh-auth", ["ssh-privatekey"]],
]);

/** Checks the whole Secret, foreign keys included. */
export function checkData(type: string, data: ReadonlyMap<string, Bytes>): void {
  const size = [...data.values()].reduce((sum, value) => sum + value.length, 0);
  if (size > MAX_SECRET_BYTES) {
    throw invalid(
      `the content is ${Math.ceil(size / 1024)} KiB, and a Secret holds at most 1 MiB`,
      "Split it over several Secrets",
    );
  }
  for (const key of REQUIRED_KEYS.get(type) ?? []) {
    const value = data.get(key);
    if (value === undefined)
      throw invalid(`a Secret of type ${type} needs the key "${key}"`, "Add it, or change the type");
    if (key.startsWith(".docker") && !(parseJson(value) instanceof Dict)) {
      throw invalid(`"${key}" is not a JSON object`, "Build it with toJson, or use the registry form");
    }
  }
  if (type === "kubernetes.io/basic-auth" && !data.has("username") && !data.has("password")) {
    throw invalid(`a Secret of type ${type} needs the key "username" or "password"`, "Add one, or change the type");
  }
}

export function checkNames({ data, labels, annotations, hiddenKeys }: Content): void {
  const named = (key: string): string => (hiddenKeys?.has(key) ? HIDDEN_KEY : quote(key));
  for (const key of data.keys()) {
    if (!SECRET_KEY.test(key))
      throw invalid(`${named(key)} is not a valid key of a Secret`, `${SECRET_KEY_RULE}, or add a rewrite`);
  }
  for (const key of [...labels.keys(), ...annotations.keys()]) {
    if (!METADATA_KEY.test(key)) throw invalid(`${named(key)} is not a label's or annotation's key`, LABEL_RULE);
  }
  for (const [key, value] of labels) {
    if (!LABEL_VALUE.test(value)) throw invalid(`the value of label ${named(key)} is not valid`, LABEL_RULE);
  }
}

export interface Snippet {
  path: Path;
  source: string;
  /** A template over the fetched values, a template over one key's name, or an RE2 expression. */
  language: "template" | "rewrite" | "expression";
}

const snippet = (path: Path, source: string | undefined, language: Snippet["language"] = "template"): Snippet[] =>
  source === undefined ? [] : [{ path, source, language }];

export function snippetsOfTemplate({ data, metadata, templateFrom = [] }: Template = {}, at: Path): Snippet[] {
  const groups: [string[], Record<string, string> | undefined][] = [
    [["data"], data],
    [["metadata", "labels"], metadata?.labels],
    [["metadata", "annotations"], metadata?.annotations],
  ];
  return [
    ...groups.flatMap(([path, all = {}]) =>
      Object.entries(all).flatMap(([key, source]) => snippet([...at, ...path, key], source)),
    ),
    ...templateFrom.flatMap(({ literal }, index) => snippet([...at, "templateFrom", index, "literal"], literal)),
  ];
}

/** The spec's templates and expressions. */
export function snippetsOf({ dataFrom = [], target }: ExternalSecretSpec): Snippet[] {
  const ofEntries = dataFrom.flatMap(({ find, rewrite = [] }, index) => [
    ...snippet(["dataFrom", index, "find", "name", "regexp"], find?.name?.regexp, "expression"),
    ...rewrite.flatMap(({ regexp, transform }, step) => [
      ...snippet(["dataFrom", index, "rewrite", step, "regexp", "source"], regexp?.source, "expression"),
      ...snippet(["dataFrom", index, "rewrite", step, "transform", "template"], transform?.template, "rewrite"),
    ]),
  ]);
  return [...ofEntries, ...snippetsOfTemplate(target?.template, ["target", "template"])];
}

/** Throws if it does not parse. */
export function checkSyntax({ path, source, language }: Snippet): void {
  within({ field: fieldName(path) }, () =>
    language === "expression" ? new Regexp(fromText(source)) : compile(fromText(source)),
  );
}
