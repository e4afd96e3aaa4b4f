// `keepIn` on the operator engine: the run stores the values in the manager, and ESO is given a declaration that reads them.

import type { DeclaredSecret } from "../../schema/external-secret.js";
import { checkKeeping } from "../generated/checks.js";
import { asReader } from "../generated/inputs.js";
import { slotsOf, type Use } from "../generated/slot.js";
import { type Sourced, storeNamed } from "../sources/admission.js";

export interface ReadByEso extends Sourced {
  /** The declaration as it was written, and its generators. */
  keeping?: { secret: DeclaredSecret; uses: Use[] };
}

/** Any other declaration stays as it is. */
export function readByEso(sourced: Sourced, uses: Use[]): ReadByEso {
  const { secret } = sourced;
  if (!secret.generated?.keepIn) return sourced;
  const slots = slotsOf(secret, uses);
  checkKeeping(sourced, slots);
  const reader = asReader(secret, slots, storeNamed(sourced, secret.spec.secretStoreRef));
  return { ...sourced, secret: { ...reader, sharedAs: undefined }, keepsValues: true, keeping: { secret, uses } };
}
