import { listOf } from "../schema/errors.js";
import { type DeclaredSecret, merges } from "../schema/external-secret.js";
import { cached } from "../schema/lazy.js";
import { expectedKeys } from "./generators.js";
import { conflict } from "./ownership.js";

export interface DeclaredPart {
  resource: string;
  /** Undefined where it declares the whole object. */
  keys?: readonly string[];
}

/** What one run declares. Claims cannot tell a second declaration from a rename; this can. */
export class Declarations {
  private readonly all = new Map<string, DeclaredPart[]>();

  /** Gives a check that throws once another declaration overlaps this one. */
  add(server: string, object: string, declaration: DeclaredPart): () => void {
    const rivals = cached(this.all, `${server} ${object}`, () => []);
    rivals.push(declaration);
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

export const partOfSecret = (secret: DeclaredSecret): DeclaredPart => ({
  resource: secret.resource,
  keys: merges(secret) ? expectedKeys(secret) : undefined,
});
