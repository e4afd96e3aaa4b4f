// The rights that a job needs for its items, and no more. None lets it list or delete. Pure.

import { ENGINE_IDENTITY } from "../../backends/kubernetes/index.js";
import { apiVersionOf, idOf, type Kind, type ObjectRef, pluralOf, targetOf } from "../../kube/objects.js";
import { cached } from "../../schema/lazy.js";
import { valueAt } from "../../schema/parse.js";
import { AccountReference, findReferences, InlineCredential, Reference } from "../../schema/references.js";
import { hasSeveralSources, tokenSecretOf } from "../direct/token-secret.js";
import { backingOf } from "../generated/backing.js";
import { sourceRefOf } from "../push/source.js";
import { workloadsOf } from "../secret/restart.js";
import { findStore, remoteUses } from "../sources/admission.js";
import { generatorOf, lifetimeIn } from "../sources/generators.js";
import { type Item, isPush } from "./items.js";

/** Without a name, it holds for every object of the kind. */
export interface Right {
  verbs: string[];
  kind: Kind;
  subresource?: string;
  namespace?: string;
  name?: string;
}

const may = ({ kind, namespace, name }: ObjectRef, ...verbs: string[]): Right => ({ verbs, kind, namespace, name });

function ofLogin(config: unknown, fixed: string | undefined, fallback: string): Right[] {
  return findReferences(config).flatMap(({ found }) => {
    if (!(found instanceof Reference)) return [];
    const kind = found instanceof AccountReference ? "ServiceAccount" : (found.type ?? "Secret");
    const read = may({ kind, name: found.name, namespace: fixed ?? found.namespace ?? fallback }, "get");
    return kind === "ServiceAccount" ? [read, { ...read, verbs: ["create"], subresource: "/token" }] : read;
  });
}

function ofSecret({ declared: secret, stores }: Item): Right[] {
  if (isPush(secret)) return [may(sourceRefOf(secret), "get")];
  const { namespace } = secret.metadata;
  const readByEngine = remoteUses(secret.spec).filter(({ store }) => {
    const login = valueAt(findStore({ secret, stores }, store)?.provider.config, ["authRef"]);
    return login instanceof InlineCredential && login.reveal() === ENGINE_IDENTITY;
  });
  const { generators = [] } = secret;
  const isKept = generators.some((one) => generatorOf(one).lifetime === "kept");
  const hasToken = generators.some((one) => lifetimeIn(secret, one) === "token");
  return [
    may(targetOf(secret), "get", "update"),
    // RBAC cannot bind a create to a name.
    { verbs: ["create"], kind: "Secret", namespace },
    ...(isKept ? [may(backingOf(secret), "get", "update")] : []),
    ...(hasToken && hasSeveralSources(secret) ? [may(tokenSecretOf(targetOf(secret)), "get", "update")] : []),
    ...workloadsOf(secret).map((ref) => may(ref, "get", "patch")),
    ...generators.flatMap(({ spec }) => ofLogin(spec, namespace, namespace)),
    ...readByEngine.map(({ ref }) => may({ kind: "Secret", namespace, name: ref.key }, "get")),
  ];
}

export function rightsOf(item: Item): Right[] {
  const { declared, stores } = item;
  const { namespace } = declared.metadata;
  const { templateFrom = [] } = (isPush(declared) ? declared.spec : declared.spec.target)?.template ?? {};
  const readsLabels = stores.some(({ settings }) => settings.conditions?.some((one) => one.namespaceSelector));
  return [
    ...ofSecret(item),
    ...stores.flatMap((store) => ofLogin(store.provider.config, store.namespace, namespace)),
    ...templateFrom.flatMap(({ configMap, secret }) => [
      ...(configMap ? [may({ kind: "ConfigMap", namespace, name: configMap.name }, "get")] : []),
      ...(secret ? [may({ kind: "Secret", namespace, name: secret.name }, "get")] : []),
    ]),
    ...(readsLabels || item.selection ? [may({ kind: "Namespace", name: namespace }, "get")] : []),
  ];
}

/** Each as "namespace/name". */
export const secretsReadBy = (item: Item): string[] =>
  rightsOf(item).flatMap(({ kind, namespace, name }) => (kind === "Secret" && name ? idOf({ namespace, name }) : []));

/** RBAC's rules by their namespace, which is undefined for those of the whole cluster. */
export function rulesOf(rights: Right[]): Map<string | undefined, object[]> {
  const all = new Map<string | undefined, Map<string, { rule: object; names: Set<string> }>>();
  for (const { verbs, kind, subresource = "", namespace, name } of rights) {
    const rule = {
      apiGroups: [apiVersionOf(kind).replace(/\/?v1$/, "")],
      resources: [pluralOf(kind) + subresource],
      verbs,
    };
    const rules = cached(all, namespace, () => new Map());
    const { names } = cached(rules, JSON.stringify([rule, name === undefined]), () => ({
      rule,
      names: new Set<string>(),
    }));
    if (name !== undefined) names.add(name);
  }
  return new Map(
    [...all].map(([namespace, rules]) => [
      namespace,
      [...rules.values()].map(({ rule, names }) => ({ ...rule, resourceNames: [...names].sort() })),
    ]),
  );
}
