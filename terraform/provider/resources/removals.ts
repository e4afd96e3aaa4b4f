// Terraform's evidence for a delete. An apply does not call a resource that has no change, and runs the delete of one
// block and the create of another at the same time. So the plan decides, and refuses a removal that it cannot prove,
// in whichever of two calls comes second.
import {
  claimOn,
  describeIdentity,
  type Evidence,
  Identities,
  type Identity,
  isInCluster,
  mayDelete,
} from "../../../core/engine/seam.js";
import { Fault } from "../../../core/schema/errors.js";
import type { Run } from "../run.js";
import type { Claimed } from "./private.js";

const MOVED = `If a block was renamed, add \`moved { from = TYPE.OLD  to = TYPE.NEW }\`. To move it between a set and another block, or between two types, first apply keepOnDestroy = true to the old one, and then give the new one onExisting = "adopt". If a name is not known until the apply, apply the removal by itself. If the plan names a deposed object, run \`state rm\` on its address, which keeps the Secret`;

export class Removals {
  private readonly removed = new Identities<Claimed>();
  /** Each with the ids of the claims that its own resource had, and so may remove. */
  private readonly declared = new Identities<Set<string>>();

  constructor(private readonly run: Run) {}

  /** For a release. Its plan had no doubt, or there would be no apply. */
  get evidence(): Evidence {
    return { doubts: [], declared: this.declared };
  }

  private async check(identity: Identity, { claimId }: Claimed): Promise<void> {
    const has = (one: Identity): boolean => this.declared.overlapping(one).some(({ value }) => !value.has(claimId));
    const decision = mayDelete(identity, { ...this.run.command(), declared: { has } });
    if (decision.is === "delete") return;
    const what = describeIdentity(identity);
    if (decision.is === "doubt")
      throw new Fault({
        kind: "conflict",
        cause: `this plan may not remove ${what}, as ${decision.doubt.reason}`,
        fix: decision.doubt.fix,
      });
    if (isInCluster(identity) && this.run.readsValues) {
      const { kind, name = "", namespace } = identity;
      // A claim that has moved on, or that keeps its object, deletes nothing.
      const claim = await claimOn(
        this.run.api(),
        { kind: kind === "NamespaceLabels" ? "Namespace" : kind, name, namespace },
        claimId,
      );
      if (!claim || claim.keep) return;
    }
    throw new Fault({
      kind: "conflict",
      cause: `this plan removes ${what} in one place and declares it in another, which could delete it`,
      fix: MOVED,
    });
  }

  /** `previous` is what the same resource had. */
  async declare(identities: readonly Identity[], previous: Claimed[]): Promise<void> {
    const own = new Set(previous.map(({ claimId }) => claimId));
    for (const identity of identities) this.declared.add(identity, own);
    for (const { identity, value } of identities.flatMap((one) => this.removed.overlapping(one)))
      await this.check(identity, value);
  }

  async remove(identities: readonly Identity[], claimed: Claimed): Promise<void> {
    for (const identity of identities) this.removed.add(identity, claimed);
    for (const identity of identities) await this.check(identity, claimed);
  }
}
