// A GitOps controller applies rendered files in no order that would carry a new value through a push to its readers.
// So those that follow from a generated value refresh often, and ESO gets there by itself.

import { describe, targetOf } from "../kube/objects.js";
import { within } from "../schema/errors.js";
import { type DeclaredSecret, generatorUses } from "../schema/external-secret.js";
import { versionOf } from "../sync/generated/value.js";
import { Graph, nodeOfSecret, type SecretNode, type WriteNode } from "../sync/run/graph.js";
import type { Sourced } from "../sync/sources/admission.js";
import { type Declaration, declarationOf, secretsIn } from "./declaration.js";

const OFTEN = "30s";
const SERVER = "";

const often = <T extends { spec: { refreshInterval?: string } }>(one: T): T => ({
  ...one,
  spec: { ...one.spec, refreshInterval: one.spec.refreshInterval ?? OFTEN },
});

const isMade = (secret: DeclaredSecret | undefined): boolean =>
  Boolean(secret && generatorUses(secret.spec).length > 0);

/** All that files can know of a Secret's content. */
export const renderedRevisionOf = (secret: DeclaredSecret): string => (isMade(secret) ? versionOf(secret) : "0");

export class RenderedChains {
  private readonly chain = new Graph();
  private readonly parts = new Map<Sourced, SecretNode>();

  /** Throws for a push whose reader was added before it, and so has been rendered without a short interval. */
  add(declaration: Declaration): void {
    for (const sourced of secretsIn(declaration)) {
      const part: SecretNode = { ...nodeOfSecret(sourced), stage: "synced" };
      this.parts.set(sourced, part);
      this.chain.add(SERVER, describe(targetOf(sourced.secret)), part);
    }
    if (declaration.kind !== "PushSecret") return;
    const write: WriteNode = { ...declaration.value, server: SERVER, stage: "written" };
    this.chain.addWrite(write);
    if (this.carriesGeneratedValue(write))
      within({ resource: write.push.resource }, () => this.chain.checkOrder(write));
  }

  private carriesGeneratedValue(write: WriteNode): boolean {
    return [write, ...this.chain.upstreamOf(write)].some((one) =>
      this.chain.sourcesOf(one).some(({ sourced }) => isMade(sourced?.secret)),
    );
  }

  /** The declaration as it is to be rendered, given all that were added so far. */
  following(declaration: Declaration): Declaration {
    const { kind, value } = declaration;
    const reading = (sourced: Sourced): Sourced => {
      const feeders = this.chain.feedersOf(this.parts.get(sourced) as SecretNode);
      // ESO would run a Secret's own generators at each refresh.
      const follows = !isMade(sourced.secret) && feeders.some((one) => this.carriesGeneratedValue(one));
      return follows ? { ...sourced, secret: often(sourced.secret) } : sourced;
    };
    if (kind === "ExternalSecret" || kind === "SecretSet") return declarationOf(kind, value.map(reading));
    if (kind === "ClusterExternalSecret") return { kind, value: { ...value, each: reading(value.each) } };
    if (kind !== "PushSecret" || !this.carriesGeneratedValue({ ...value, server: SERVER })) return declaration;
    return { kind, value: { ...value, push: often(value.push) } };
  }
}
