import type { KubeApi, Objects } from "../../kube/api.js";
import type { KubeObject, Metadata } from "../../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../../net/pool.js";
import { unlessDenied, within } from "../../schema/errors.js";
import { inNamespace, type Selection } from "../../schema/namespaces.js";
import { matchesSelector } from "../../schema/store.js";

export function chosenAmong(all: KubeObject[], { namespaces, selectors }: Selection): string[] {
  const isChosen = ({ name, labels, deletionTimestamp }: Metadata): boolean =>
    !deletionTimestamp &&
    (namespaces.includes(name) ||
      selectors.some((one) => matchesSelector(one, { ...labels, "kubernetes.io/metadata.name": name })));
  return all.flatMap(({ metadata }) => (isChosen(metadata) ? metadata.name : [])).sort();
}

/** The declaration for each namespace that `choose` gives. Without a selection, it stands for itself. */
export async function spread<T extends { resource: string; metadata: object }>(
  each: T,
  selection: Selection | undefined,
  choose: (selection: Selection) => Promise<string[]>,
): Promise<T[]> {
  return selection ? (await choose(selection)).map((namespace) => inNamespace(each, namespace)) : [each];
}

/** The namespaces that are chosen now, sorted. A listing that fails throws, so it never passes for an empty one. */
export async function chosenNamespaces(api: KubeApi, selection: Selection): Promise<string[]> {
  const { namespaces, selectors } = selection;
  if (selectors.length > 0)
    return chosenAmong(
      await within({ field: "namespaceSelector" }, () => api.listMetadata({ kind: "Namespace" })),
      selection,
    );
  // Names need no right to read namespaces: without it, each is taken to exist.
  const chosen = new Set(namespaces);
  await forEachAtOnce(chosen, BATCH_WIDTH, (name) =>
    api
      .get({ kind: "Namespace", name })
      .then((live) => void ((!live || live.metadata.deletionTimestamp) && chosen.delete(name)), unlessDenied),
  );
  return [...chosen].sort();
}

/** Whether a namespace that a fan-out chose has been deleted since, which is then no failure. */
export const isNamespaceGone = async (api: Objects, name: string | undefined): Promise<boolean> =>
  name !== undefined &&
  api.get({ kind: "Namespace", name }).then(
    (live) => !live || live.metadata.deletionTimestamp !== undefined,
    () => false,
  );
