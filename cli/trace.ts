import { Flows } from "../core/inspect/trace/flows.js";
import type { Direction, Edge, Graph, Node } from "../core/inspect/trace/graph.js";
import { listForTrace } from "../core/inspect/trace/listings.js";
import { readersAmong } from "../core/inspect/trace/readers.js";
import { isOfCluster, type KubeObject } from "../core/kube/objects.js";
import { type Fault, invalid, listOf, quote } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { isPlainObject } from "../core/schema/shapes.js";
import { count, type Flags, finish, print, printable, printJson, type Run, warn } from "./command.js";
import { defaultNamespace, documentsIn, hasFiles, namespaceToList } from "./input.js";
import { apiOf } from "./open.js";

async function objectsOf(flags: Flags): Promise<{ objects: KubeObject[]; unseen: string[]; faults: Fault[] }> {
  if (!hasFiles(flags))
    return { ...(await listForTrace(apiOf(flags), namespaceToList(flags), flags.readers)), faults: [] };
  const [{ found, faults }, fallback] = [await documentsIn(flags), lazy(() => defaultNamespace(flags))];
  const objects = found.flatMap(({ content: { kind, metadata, ...rest } }) => {
    if (typeof kind !== "string" || !isPlainObject(metadata) || typeof metadata.name !== "string") return [];
    const namespace = isOfCluster(kind) ? undefined : String(metadata.namespace || fallback());
    return { ...rest, kind, metadata: { ...metadata, name: metadata.name, namespace } };
  });
  return { objects, unseen: [], faults };
}

/** KIND/NAME names an object, and anything else a remote key. A key may look like either, as Vault's do. */
function startsOf(graph: Graph, subject: string, isInScope: (node: Node) => boolean): Node[] {
  const [kind = "", name] = subject.split(/\/(.*)/s);
  const starts = graph.nodes
    .filter(isInScope)
    .filter((node) =>
      node.kind === "Key"
        ? node.name === subject
        : node.kind.toLowerCase() === kind.toLowerCase() && node.name === name,
    );
  const isObject = starts.some((node) => node.kind !== "Key");
  const searches = [...graph.searches].flatMap(([node, mayFind]) => (!isObject && mayFind(subject) ? node : []));
  if (starts.length + searches.length > 0) return [...starts, ...searches];
  throw invalid(
    `nothing that was read names ${quote(subject)}`,
    "Give a remote key or KIND/NAME, and check -n or pass -A",
  );
}

interface View {
  graph: Graph;
  readersOf(node: Node): string[] | undefined;
}

function asTree(view: View, node: Node, direction: Direction, above: Node[] = [node]): string[] {
  const readers = direction === "from" || above.length > 1 ? view.readersOf(node) : undefined;
  const branches = view.graph.at(node, direction).flatMap((edge) => {
    const next = direction === "from" ? edge.to : edge.from;
    const line = `${direction === "from" ? "->" : "<-"} ${next.id}  (${edge.how.join(", ")})`;
    return [line, ...(above.includes(next) ? [] : asTree(view, next, direction, [...above, next]))];
  });
  return [...(readers ? [`may be read by ${readers.join(", ") || "no one that was seen"}`] : []), ...branches].map(
    (line) => `  ${line}`,
  );
}

function asMermaid(nodes: Node[], edges: Edge[]): string[] {
  const numbers = new Map(nodes.map((node, index) => [node, `n${index}`]));
  const text = (words: string): string => `"${words.replace(/[^\w ./:,-]/gu, (sign) => `#${sign.codePointAt(0)};`)}"`;
  return [
    "flowchart LR",
    ...nodes.map((node) => `  ${numbers.get(node)}[${text(node.id.replaceAll('"', ""))}]`),
    ...edges.map(
      ({ from, to, how }) =>
        `  ${numbers.get(from)} -->|${text(how.join(", ").replaceAll('"', ""))}| ${numbers.get(to)}`,
    ),
  ];
}

/** Where values enter, and one node of each loop that has no such entry. */
function rootsOf(graph: Graph): Node[] {
  const linked = graph.nodes.filter((node) => graph.at(node, "from").length > 0);
  const roots = linked.filter((node) => graph.at(node, "to").length === 0);
  const reached = new Set(graph.reach(roots, "from").map(({ from }) => from));
  for (const node of linked) {
    if (reached.has(node)) continue;
    roots.push(node);
    for (const { from } of graph.reach([node], "from")) reached.add(from);
  }
  return roots;
}

export const trace: Run = async (flags) => {
  const { objects, unseen, faults } = await objectsOf(flags);
  const [flows, [subject]] = [new Flows(objects), flags.subjects ?? []];
  const { graph } = flows;
  if (unseen.length > 0) warn(`we may not list ${listOf(unseen, 20)}, so those are left out`);
  if (flows.keyless.size > 0)
    warn(
      `the cluster does not record the remote keys of the ${count(flows.keyless.size, "Secret")} that the direct engine wrote. Trace their manifests with -f`,
    );
  const readers = flags.readers ? readersAmong(objects) : undefined;
  const view: View = { graph, readersOf: (node) => (node.kind === "Secret" ? readers?.(node) : undefined) };
  const scope = hasFiles(flags) ? undefined : namespaceToList(flags);
  // A cluster store's login may lie in any namespace.
  const isInScope = ({ namespace = scope }: Node): boolean => namespace === (scope ?? namespace);
  const starts = subject === undefined ? rootsOf(graph).filter(isInScope) : startsOf(graph, subject, isInScope);
  const directions: Direction[] = subject === undefined ? ["from"] : ["to", "from"];
  const edges = [...new Set(directions.flatMap((direction) => graph.reach(starts, direction)))];
  const nodes = [...new Set([...starts, ...edges.flatMap(({ from, to }) => [from, to])])];
  const whole =
    subject === undefined ? { unused: flows.unused.map(({ id }) => id), stores: flows.admitted } : undefined;

  if (flags.output === "json") {
    printJson({
      nodes: nodes.map((node) => ({ ...node, readers: view.readersOf(node) })),
      edges: edges.map(({ from, to, how }) => ({ from: from.id, to: to.id, how })),
      ...whole,
      unseen,
    });
  } else if (flags.output) print(asMermaid(nodes, edges));
  else {
    const trees = starts.flatMap((node) => [
      node.id,
      ...directions.flatMap((direction) => asTree(view, node, direction)),
    ]);
    const notes = [
      ...(whole?.unused ?? []).map((id) => `Nothing uses ${id}`),
      ...(whole?.stores ?? []).map(
        ({ store, namespaces }) =>
          `${store} serves ${namespaces ? namespaces.join(", ") || "no namespace" : "every namespace"}`,
      ),
    ];
    print([...trees, ...notes].map(printable));
  }
  return finish(faults);
};
