// Terraform applies the delete of one block and the create of another at the same time, in any order. So a plan that
// drops an object in one place and declares it in another is refused, by whichever of the two calls comes second.

import { claimOn } from "../../../core/engine/stored.js";
import { describe, type Kind, keyOfRef, type ObjectRef, refOf } from "../../../core/kube/objects.js";
import { Fault, listOf, quote } from "../../../core/schema/errors.js";
import { cached } from "../../../core/schema/lazy.js";
import type { Run } from "../run.js";
import type { Held } from "./private.js";

interface Drop {
  held: Held;
  /** The keys that a merge drops. Undefined for a whole object. */
  keys?: string[];
}

const MOVED = `If a block was renamed, add \`moved { from = TYPE.OLD  to = TYPE.NEW }\`. To move it between a set and another block, or between two types, first apply keepOnDestroy = true to the old one, and then give the new one onExisting = "adopt". If the plan names a deposed object, run \`state rm\` on its address, which keeps the Secret`;

export class Drops {
  private readonly dropped = new Map<string, Drop[]>();
  /** By object: the ids of the claims that each resource which declares it replaces, and so may drop. */
  private readonly declared = new Map<string, Set<string>[]>();

  constructor(private readonly run: Run) {}

  declares(ref: ObjectRef): boolean {
    return this.declared.has(keyOfRef(ref));
  }

  private async check(what: string): Promise<void> {
    const [kind, id = ""] = [what.split(" ", 1)[0] as Kind, what.slice(what.indexOf(" ") + 1)];
    for (const { held, keys } of this.dropped.get(what) ?? []) {
      if (!this.declared.get(what)?.some((replaced) => !replaced.has(held.claimId))) continue;
      const ref = refOf(kind === "NamespaceLabels" ? "Namespace" : kind, id);
      if (kind !== "RemoteKey") {
        const parts = this.run.declarations.of(this.run.api().access.server, ref);
        if (keys && parts.every((part) => part.keys?.every((key) => !keys.includes(key)))) continue;
        // A claim that has moved on, or that keeps its object, deletes nothing.
        const claim = await claimOn(this.run.api(), ref, held.claimId);
        if (!claim || claim.keep) continue;
      }
      const object =
        kind === "RemoteKey" ? `the remote key ${quote((JSON.parse(id) as string[])[0] ?? "")}` : describe(ref);
      throw new Fault({
        kind: "conflict",
        cause: `this plan drops ${object} in one place and declares it in another, which could delete it`,
        fix: MOVED,
      });
    }
  }

  /** `own` is what the resource had, and hands on to itself. */
  async declare(refs: readonly ObjectRef[], own: Held[]): Promise<void> {
    const replaced = new Set(own.map(({ claimId }) => claimId));
    const all = refs.map(keyOfRef);
    for (const what of all) cached(this.declared, what, () => []).push(replaced);
    for (const what of all.filter((one) => this.dropped.has(one))) await this.check(what);
  }

  /** Drops all of `held` but what is in `kept`. */
  async drop(held: Held, kept: ReadonlySet<string> = new Set()): Promise<void> {
    const going = held.refs.filter((what) => !kept.has(what));
    const { isAimed, isDestroy } = this.run.command();
    if (going.length > 0 && isAimed && !isDestroy) {
      const cause = `a plan with -target or -exclude does not show that nothing else declares ${listOf(going, 3)}, so it may not drop that`;
      throw new Fault({ kind: "conflict", cause, fix: "Apply the whole configuration, or use `destroy -target`" });
    }
    for (const what of going) {
      const recorded = what.startsWith("Secret ")
        ? (held.objects[what.slice("Secret ".length)] ?? Object.values(held.objects)[0])
        : undefined;
      cached(this.dropped, what, () => []).push({ held, keys: recorded?.uid ? undefined : recorded?.keys });
    }
    for (const what of going.filter((one) => this.declared.has(one))) await this.check(what);
  }
}
