// What the API server would refuse, found before anything is written and said without the value.
import { invalid, quote, within } from "../schema/errors.js";
import type { ExternalSecretSpec } from "../schema/external-secret.js";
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

/** The spec's templates and expressions, each with a check that throws if it does not parse. */
export function syntaxChecks(spec: ExternalSecretSpec): { path: Path; check(): void }[] {
  const checks: { path: Path; check(): void }[] = [];
  const add = (path: Path, source: string | undefined, read: (source: Bytes) => unknown): void => {
    if (source === undefined) return;
    checks.push({ path, check: () => void within({ field: fieldName(path) }, () => read(fromText(source))) });
  };
  const expression = (source: Bytes): Regexp => new Regexp(source);
  for (const [index, { find, rewrite = [] }] of (spec.dataFrom ?? []).entries()) {
    add(["dataFrom", index, "find", "name", "regexp"], find?.name?.regexp, expression);
    for (const [step, { regexp, transform }] of rewrite.entries()) {
      add(["dataFrom", index, "rewrite", step, "regexp", "source"], regexp?.source, expression);
      add(["dataFrom", index, "rewrite", step, "transform", "template"], transform?.template, compile);
    }
  }
  const { data, metadata, templateFrom = [] } = spec.target?.template ?? {};
  const groups: [string[], Record<string, string> | undefined][] = [
    [["data"], data],
    [["metadata", "labels"], metadata?.labels],
    [["metadata", "annotations"], metadata?.annotations],
  ];
  for (const [path, templates = {}] of groups) {
    for (const [key, source] of Object.entries(templates)) add(["target", "template", ...path, key], source, compile);
  }
  for (const [index, { literal }] of templateFrom.entries())
    add(["target", "template", "templateFrom", index, "literal"], literal, compile);
  return checks;
}
