// Where values flow: from a remote key or a generator, through Secrets and pushes, to workloads. It holds only names.
import { idOf } from "../../kube/objects.js";
import { invalid, quote } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import { candidatesOf, matcherOf } from "./spellings.js";

export interface Node {
  id: string;
  /** One of Kubernetes or ESO, "Key" for a remote key, or "Search" for the keys that a `find` chooses. */
  kind: string;
  namespace?: string;
  name: string;
}

export interface Edge {
  from: Node;
  to: Node;
  how: string[];
}

export type Direction = "from" | "to";

export class Graph {
  private readonly byIdentity = new Map<string, Node>();
  private readonly ids = new Set<string>();
  private readonly edges = { from: new Map<Node, Map<Node, Edge>>(), to: new Map<Node, Map<Node, Edge>>() };
  /** Whether each search may find a key of this name. */
  readonly searches = new Map<Node, (key: string) => boolean>();

  /** All the names of each remote key. */
  readonly spellings = new Map<Node, string[]>();

  /** KIND/NAME names an object, and anything else a remote key. A key may look like either, as Vault's do. */
  startsOf(subject: string, isInScope: (node: Node) => boolean = () => true): Node[] {
    const [[kind = "", name], matches] = [subject.split(/\/(.*)/s), matcherOf(subject)];
    const named = this.nodes
      .filter(isInScope)
      .filter((node) => node.kind.toLowerCase() === kind.toLowerCase() && node.name === name);
    const keys = [...this.spellings].flatMap(([node, all]) =>
      (named.length > 0 ? all[0] === subject : matches(all)) ? node : [],
    );
    const searches = [...this.searches].flatMap(([node, mayFind]) =>
      named.length === 0 && candidatesOf(subject).some(mayFind) ? node : [],
    );
    const starts = [...new Set([...named, ...keys, ...searches])];
    if (starts.length > 0) return starts;
    throw invalid(
      `nothing that was read names ${quote(subject)}`,
      "Give a remote key or KIND/NAME, and check -n or pass -A",
    );
  }

  get nodes(): Node[] {
    return [...this.byIdentity.values()];
  }

  /** `place` tells two remote keys of one name apart. It is never shown. */
  node(kind: string, name: string, namespace?: string, place = ""): Node {
    const plain = `${kind} "${idOf({ namespace, name })}"`;
    return cached(this.byIdentity, place ? `${kind} ${place}` : plain, () => {
      let id = plain;
      for (let count = 2; this.ids.has(id); count++) id = `${plain} (${count})`;
      this.ids.add(id);
      return { id, kind, namespace, name };
    });
  }

  link(from: Node, to: Node, how: string): void {
    const edge = cached(
      cached(this.edges.from, from, () => new Map()),
      to,
      (): Edge => ({ from, to, how: [] }),
    );
    cached(this.edges.to, to, () => new Map()).set(from, edge);
    if (!edge.how.includes(how)) edge.how.push(how);
  }

  /** The edges that go from the node, or to it. */
  at(node: Node, direction: Direction): Edge[] {
    return [...(this.edges[direction].get(node)?.values() ?? [])];
  }

  /** Every edge that can be reached from these nodes, in one direction. */
  reach(starts: Node[], direction: Direction): Edge[] {
    const [seen, found] = [new Set(starts), [] as Edge[]];
    for (const node of seen) {
      for (const edge of this.at(node, direction)) {
        found.push(edge);
        seen.add(direction === "from" ? edge.to : edge.from);
      }
    }
    return found;
  }
}
