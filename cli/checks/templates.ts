// Templates and expressions: their syntax, and the keys that they name.
import { checkSyntax, type Snippet, snippetsOf, snippetsOfTemplate } from "../../core/content/check.js";
import { fromText } from "../../core/content/go/bytes.js";
import { compile } from "../../core/content/template/execute.js";
import { type Uses, usesOf } from "../../core/content/template/uses.js";
import { VARIABLE } from "../../core/manifests/repository.js";
import { asFault, listOf, quote } from "../../core/schema/errors.js";
import type { ExternalSecretSpec, Template } from "../../core/schema/external-secret.js";
import { type Path, suggest, valueAt } from "../../core/schema/parse.js";
import { PUSH_SPECS, SECRET_SPECS } from "./schema.js";
import { hasVariable, type Subject, UNCHECKED } from "./subject.js";

/** The templates of `templateFrom`. An object that is not beside the ExternalSecret may be anywhere, and is not judged. */
function storedSnippets(subject: Subject, { templateFrom = [] }: Template = {}, at: Path): Snippet[] {
  return templateFrom.flatMap((entry, index) =>
    (["configMap", "secret"] as const).flatMap((field) => {
      const { name = "", items = [] } = entry[field] ?? {};
      const kind = field === "secret" ? "Secret" : "ConfigMap";
      const content = items.length > 0 ? subject.repository.beside(subject.found, kind, name)?.content : undefined;
      if (!content || content.sops) return [];
      return items.flatMap(({ key }, item): Snippet[] => {
        const path = [...at, "templateFrom", index, field, "items", item, "key"];
        const [plain, stored] = [valueAt(content, ["stringData", key]), valueAt(content, ["data", key])];
        const source =
          plain ?? (kind === "Secret" && stored ? Buffer.from(String(stored), "base64").toString() : stored);
        if (source !== undefined) return [{ path, source: String(source), language: "template" }];
        subject.report({
          path,
          cause: `${kind} ${quote(name)} has no key ${quote(key)}`,
          fix: "Add it, or correct the reference",
        });
        return [];
      });
    }),
  );
}

const actionsOf = (source: string): string => source.match(/\{\{[\s\S]*?\}\}/g)?.join("") ?? "";

/** Undefined where it does not parse, or cannot be judged yet. */
function parsed(subject: Subject, snippet: Snippet): Uses | undefined {
  const { path, source, language } = snippet;
  try {
    checkSyntax(snippet);
    return language === "expression" ? undefined : usesOf(compile(fromText(source)));
  } catch (error) {
    const isFilledIn =
      language === "expression" ? hasVariable(source) : actionsOf(source.replace(VARIABLE, "\0")).includes("\0");
    if (isFilledIn) subject.unchecked ??= UNCHECKED.variable;
    else subject.report({ ...asFault(error).details, path, isCertain: true });
    return undefined;
  }
}

function checkCalls(subject: Subject, path: Path, { calls }: Uses): void {
  if (!calls.some(({ name, count }) => name === "htpasswd" && count === 2)) return;
  const cause = "ESO 2.9 needs a third argument for htpasswd";
  subject.report({ path, cause, fix: 'Add "bcrypt" or "sha"', isCertain: true }, "warning");
}

function checkKeys(subject: Subject, path: Path, { keys }: Uses, at: Path): void {
  const { data = [], dataFrom = [] } = subject.at(...at) as ExternalSecretSpec;
  const fetched = data.map(({ secretKey }) => secretKey);
  if (dataFrom.length > 0 || fetched.length === 0 || fetched.some(hasVariable)) return;
  for (const key of new Set(keys.map((one) => one.key).filter((one) => !fetched.includes(one) && !hasVariable(one)))) {
    const meant = suggest(key, fetched);
    const fix = meant ? `Write "${meant}" if you meant that` : `Fetch it in data, or use one of: ${listOf(fetched)}`;
    subject.report(
      { path, cause: `the template names the key ${quote(key)}, which nothing fetches`, fix, isCertain: true },
      keys.some((one) => one.key === key && one.isNeeded) ? "error" : "warning",
      [
        [...at, "data"],
        [...at, "dataFrom"],
      ],
    );
  }
}

export function checkTemplates(subject: Subject, isForOperator: boolean): void {
  const [secret, push] = [SECRET_SPECS[subject.kind], PUSH_SPECS[subject.kind]];
  const at = secret ? [...secret, "target", "template"] : push && [...push, "template"];
  // The first engine had other functions. It is gone from ESO's current API.
  if (!at || subject.at(...at, "engineVersion") === "v1") return;
  const template = subject.at(...at) as Template | undefined;
  const own = secret
    ? snippetsOf(subject.at(...secret) as ExternalSecretSpec).map((one) => ({ ...one, path: [...secret, ...one.path] }))
    : snippetsOfTemplate(template, at);
  for (const snippet of [...own, ...storedSnippets(subject, template, at)]) {
    const uses = parsed(subject, snippet);
    if (uses && isForOperator) checkCalls(subject, snippet.path, uses);
    if (uses && secret && snippet.language === "template") checkKeys(subject, snippet.path, uses, secret);
  }
}
