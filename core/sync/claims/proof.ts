// Whether an object may be deleted. A host gives its evidence, and this alone decides. Pure.

import { Fault } from "../../schema/errors.js";
import type { Selection } from "../../schema/namespaces.js";
import { Identities, type Identity, inCluster } from "../run/identity.js";

/** A ClusterExternalSecret of the run. */
export interface Spreading {
  resource: string;
  secretName: string;
  selection: Selection;
  server?: string;
}

export interface Doubt {
  reason: string;
  fix: string;
  /** It matters only for an object that the program declares. */
  ifDeclared?: boolean;
}

/** What a host knows of its run. */
export interface Evidence {
  /** Everything goes, whatever the program declares. */
  isDestroy?: boolean;
  /** Why the run may not have seen the whole program. None means that it has. */
  doubts: readonly Doubt[];
  /** What the program asks for, under any resource. That includes the namespaces that those are in. */
  declared: Pick<Identities<unknown>, "has">;
  fanOuts?: readonly Spreading[];
}

export type Decision = { is: "delete" | "declared" } | { is: "doubt"; doubt: Doubt };

/** A doubt is a no. */
export function mayDelete(identity: Identity, { isDestroy, doubts, declared }: Evidence): Decision {
  if (isDestroy) return { is: "delete" };
  const isDeclared = declared.has(identity);
  const doubt = doubts.find(({ ifDeclared }) => isDeclared || !ifDeclared);
  return doubt ? { is: "doubt", doubt } : { is: isDeclared ? "declared" : "delete" };
}

export const DESTROY: Evidence = { isDestroy: true, doubts: [], declared: new Identities() };

/** `mayDelete` for the objects of one cluster, as the steps of a release ask it. */
export class Proof {
  /** `report` tells the user what was deleted. */
  constructor(
    private readonly evidence: Evidence,
    private readonly server?: string,
    readonly report: (text: string) => unknown = () => undefined,
  ) {}

  /** Throws where there is a doubt. Call it only where there is something to delete. */
  require(identity: Identity, what = "it"): void {
    const decision = mayDelete(inCluster(identity, this.server), this.evidence);
    if (decision.is === "doubt")
      throw new Fault({
        kind: "conflict",
        cause: `${what} is kept for now, as ${decision.doubt.reason}`,
        fix: decision.doubt.fix,
      });
  }

  get isDestroy(): boolean {
    return this.evidence.isDestroy === true;
  }

  declares(identity: Identity): boolean {
    return mayDelete(inCluster(identity, this.server), { ...this.evidence, doubts: [] }).is === "declared";
  }

  get fanOuts(): Spreading[] {
    return this.evidence.fanOuts?.filter(({ server = this.server }) => server === this.server) ?? [];
  }
}

/** For what the same step has just replaced, or made for a moment. */
export const ALLOW_ALL_DELETES = new Proof(DESTROY);
