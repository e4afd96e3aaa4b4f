import { Flows } from "../core/inspect/trace/flows.js";
import type { Direction, Edge, Graph, Node } from "../core/inspect/trace/graph.js";
import { listForTrace } from "../core/inspect/trace/listings.js";
import { readersAmong } from "../core/inspect/trace/readers.js";
import type { KubeObject } from "../core/kube/objects.js";
import { documentsOf } from "../core/manifests/documents.js";
import { type Fault, listOf } from "../core/schema/errors.js";
import { count, type Flags, finish, print, printable, printJson, type Run, warn } from "./command.js";
import { filesOf, hasFiles, namespaceToList, objectsIn } from "./input.js";
import { apiOf } from "./open.js";

async function objectsOf(flags: Flags): Promise<{ objects: KubeObject[]; unseen: string[]; faults: Fault[] }> {
  if (!hasFiles(flags))
    return { ...(await listForTrace(apiOf(flags), namespaceToList(flags), flags.readers)), faults: [] };
  const { files, faults } = await filesOf(flags);
  return {
    objects: objectsIn(files, flags),
    unseen: [],
    faults: [...faults, ...files.flatMap((file) => documentsOf(file).faults)],
  };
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
      `the remote keys of ${count(flows.keyless.size, "Secret")} of the direct engine are not recorded until a run changes them. Trace their manifests with -f`,
    );
  const readers = flags.readers ? readersAmong(objects) : undefined;
  const view: View = { graph, readersOf: (node) => (node.kind === "Secret" ? readers?.(node) : undefined) };
  const scope = hasFiles(flags) ? undefined : namespaceToList(flags);
  // A cluster store's login may lie in any namespace.
  const isInScope = ({ namespace = scope }: Node): boolean => namespace === (scope ?? namespace);
  const starts = subject === undefined ? rootsOf(graph).filter(isInScope) : graph.startsOf(subject, isInScope);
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
