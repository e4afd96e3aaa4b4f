import { describe, type ObjectRef } from "../kube/objects.js";
import { listOf } from "../schema/errors.js";
import { merges } from "../schema/external-secret.js";
import { cached } from "../schema/lazy.js";
import type { Pushing, Sourced } from "./admission.js";
import { expectedKeys } from "./generated/inputs.js";
import { conflict } from "./ownership.js";

export interface DeclaredPart {
  resource: string;
  /** Undefined where it declares the whole object. */
  keys?: readonly string[];
  /** Set for a Secret. */
  sourced?: Sourced;
  /** Starts its read, if that has not begun, and ends with it. */
  read?(): Promise<void>;
  /** The same, but only until `keys` is known, for which it waits for no other declaration. */
  readKeys?(): Promise<void>;
  /** How far the run has come with a Secret. "kept" is one that stays as it was, as its manager is down. */
  progress?: "pending" | "synced" | "failed" | "kept";
}

/** A push, and the cluster that it pushes from. */
export interface DeclaredWrite extends Pushing {
  server: string;
  /** Set once it is known to have something to push, and when it has. */
  progress?: "pending" | "written";
}

/** What one run declares. Claims cannot tell a second declaration from a rename; this can. */
export class Declarations {
  private readonly all = new Map<string, DeclaredPart[]>();

  readonly secrets: DeclaredPart[] = [];

  of(server: string, ref: ObjectRef): DeclaredPart[] {
    return this.all.get(`${server} ${describe(ref)}`) ?? [];
  }

  /** Gives a check that throws once another declaration overlaps this one. */
  add(server: string, object: string, declaration: DeclaredPart): () => void {
    const rivals = cached(this.all, `${server} ${object}`, () => []);
    rivals.push(declaration);
    if (declaration.sourced) this.secrets.push(declaration);
    return () => {
      for (const rival of rivals.filter((one) => one !== declaration)) {
        const shared = rival.keys && declaration.keys?.filter((key) => rival.keys?.includes(key));
        if (shared?.length === 0) continue;
        const cause = `${object} is declared twice: ${rival.resource} declares ${shared ? listOf(shared) : "it"} too`;
        throw conflict(cause, "Remove one declaration, or change its name");
      }
    };
  }
}

export const partOfSecret = (sourced: Sourced): DeclaredPart => ({
  sourced,
  resource: sourced.secret.resource,
  keys: merges(sourced.secret) ? expectedKeys(sourced.secret) : undefined,
});
