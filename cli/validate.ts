import { syntaxChecks } from "../core/content/check.js";
import { fromText } from "../core/content/go/bytes.js";
import { compile } from "../core/content/template/execute.js";
import { type DataObject, dataOf, describe } from "../core/kube/objects.js";
import { invalid } from "../core/schema/errors.js";
import { type DeclaredSecret, declaredKeys, merges, storeRefsOf, targetName } from "../core/schema/external-secret.js";
import type { Problem } from "../core/schema/parse.js";
import { checkSources, storeKey } from "../core/sync/admission.js";
import { Declarations } from "../core/sync/declarations.js";
import { count, finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { faultIn, type Inventory, problemOf } from "./manifests/inventory.js";

/** Runs each check, and gives the failures as problems at its path. */
function problemsOf(checks: { path: readonly PropertyKey[]; check(): void }[]): Problem[] {
  return checks.flatMap(({ path, check }) => {
    try {
      check();
      return [];
    } catch (error) {
      const problem = problemOf(error, ["spec"]);
      return [path.length > 0 ? { ...problem, path: ["spec", ...path] } : problem];
    }
  });
}

/** A ConfigMap or Secret that is not in the input may be in the cluster, so only those at hand are checked. */
function storedTemplateChecks(
  { spec, metadata }: DeclaredSecret,
  objects: Map<string, DataObject>,
): Parameters<typeof problemsOf>[0] {
  return (spec.target?.template?.templateFrom ?? []).flatMap((entry, index) =>
    (
      [
        ["configMap", "ConfigMap"],
        ["secret", "Secret"],
      ] as const
    ).flatMap(([field, kind]) => {
      const what = describe({ kind, namespace: metadata.namespace, name: entry[field]?.name ?? "" });
      const object = objects.get(what);
      const sources =
        kind === "Secret"
          ? dataOf(object)
          : new Map(Object.entries(object?.data ?? {}).map(([key, text]) => [key, fromText(text)]));
      return (object ? (entry[field]?.items ?? []) : []).map(({ key }, item) => ({
        path: ["target", "template", "templateFrom", index, field, "items", item, "key"],
        check() {
          if (!sources.has(key)) throw invalid(`${what} has no key "${key}"`, "Add it, or correct the reference");
          compile(sources.get(key) ?? "");
        },
      }));
    }),
  );
}

function storeChecks(secret: DeclaredSecret, { stores }: Inventory): Parameters<typeof problemsOf>[0] {
  const named = new Map(
    storeRefsOf(secret.spec).map(({ ref, field }) => [storeKey(ref, secret.metadata.namespace), field]),
  );
  const present = [...named].map(([what, field]) => ({
    path: [],
    check() {
      if (!stores.has(what))
        throw invalid(`${what} is not in the input`, "Correct its name or kind, or add its file with -f", field);
    },
  }));
  return [
    ...present,
    {
      path: [],
      check: () => checkSources({ secret, stores: [...named.keys()].flatMap((what) => stores.get(what)?.value ?? []) }),
    },
  ];
}

export const validate: Run = async (flags) => {
  const inventory = await readInput(flags, { asWebhook: true });
  const declarations = new Declarations();
  const faults = inventory.secrets.flatMap(({ value: secret, found }) => {
    const target = describe({ kind: "Secret", namespace: secret.metadata.namespace, name: targetName(secret) });
    const keys = merges(secret) ? declaredKeys(secret.spec).keys : undefined;
    const unique = {
      path: ["target", "name"],
      check: declarations.add("", target, { resource: secret.resource, keys }),
    };
    const checks = [
      ...storeChecks(secret, inventory),
      ...syntaxChecks(secret.spec),
      ...storedTemplateChecks(secret, inventory.objects),
      unique,
    ];
    return problemsOf(checks).map((problem) => faultIn(found, secret.resource, problem));
  });
  const all = [...inventory.faults, ...faults];
  if (all.length === 0)
    print([`${count(inventory.secrets.length, "ExternalSecret")} and ${count(inventory.stores.size, "store")}: valid`]);
  return finish(all);
};
