// Which namespaces may use a store.
import { Regexp } from "../content/go/regexp.js";
import { type DeclaredStore, matchesSelector } from "../schema/store.js";

/** Without `labels`, whether the name alone admits the namespace. */
export function admits(
  { kind, settings }: Pick<DeclaredStore, "kind" | "settings">,
  namespace: string,
  labels?: Record<string, string>,
): boolean {
  const conditions = kind === "ClusterSecretStore" ? (settings.conditions ?? []) : [];
  return (
    conditions.length === 0 ||
    conditions.some(
      ({ namespaces = [], namespaceRegexes = [], namespaceSelector }) =>
        namespaces.includes(namespace) ||
        namespaceRegexes.some((pattern) => Regexp.ofText(pattern).testText(namespace)) ||
        (labels &&
          namespaceSelector &&
          matchesSelector(namespaceSelector, { ...labels, "kubernetes.io/metadata.name": namespace })),
    )
  );
}
