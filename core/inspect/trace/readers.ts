// Who may read a Secret, by RBAC. Whoever may create a pod beside it can read it too, which this leaves out.
import { idOf, type KubeObject } from "../../kube/objects.js";
import { cached } from "../../schema/lazy.js";
import type { Node } from "./graph.js";
import { itemsAt, textAt } from "./pods.js";

export const RBAC_KINDS = ["Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"] as const;

const allows = (rule: unknown, field: string, ...wanted: string[]): boolean =>
  itemsAt(rule, field).some((one) => one === "*" || wanted.includes(String(one)));

export function readersAmong(objects: KubeObject[]): (secret: Node) => string[] {
  const roles = new Map(objects.flatMap((one) => (one.kind?.endsWith("Role") ? [[idOf(one.metadata), one]] : [])));
  /** By the namespace that they hold in. With no `names`, a grant is for every Secret. */
  const grants = new Map<string | undefined, { subjects: string[]; names: unknown[] }[]>();
  for (const binding of objects.filter(({ kind }) => kind?.endsWith("RoleBinding"))) {
    const { namespace } = binding.metadata;
    const name = textAt(binding, "roleRef", "name") ?? "";
    const role = roles.get(textAt(binding, "roleRef", "kind") === "Role" ? idOf({ namespace, name }) : name);
    const subjects = itemsAt(binding, "subjects").map((one) => {
      const kind = textAt(one, "kind");
      const own = kind === "ServiceAccount" ? (textAt(one, "namespace") ?? namespace) : undefined;
      return `${kind} "${idOf({ namespace: own, name: textAt(one, "name") ?? "" })}"`;
    });
    for (const rule of itemsAt(role, "rules"))
      if (
        allows(rule, "apiGroups", "") &&
        allows(rule, "resources", "secrets") &&
        allows(rule, "verbs", "get", "list", "watch")
      )
        cached(grants, namespace, () => []).push({ subjects, names: itemsAt(rule, "resourceNames") });
  }
  return ({ namespace, name }) => {
    const all = [...(grants.get(undefined) ?? []), ...(grants.get(namespace) ?? [])];
    return [
      ...new Set(all.flatMap(({ subjects, names }) => (names.length === 0 || names.includes(name) ? subjects : []))),
    ].sort();
  };
}
