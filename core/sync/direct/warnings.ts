import { type DataObject, describe, targetOf } from "../../kube/objects.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { Generations } from "../claims/claims.js";
import { lastEditOfGenerated } from "../claims/drift.js";
import { RAISE } from "../generated/value.js";

interface Facts {
  secret: DeclaredSecret;
  live?: DataObject;
  made?: Generations;
  /** Where the generated values were, if the Secret was not there. */
  restoredFrom?: string;
  /** The end of a credential that each run reads. */
  readExpires?: number;
}

/** What the user should hear about a Secret's generated values and tokens. */
export function warningsOfGenerated({ secret, live, made, restoredFrom, readExpires = Infinity }: Facts): string[] {
  const expires = Math.min(readExpires, ...(made?.entries ?? []).map(({ expires = Infinity }) => expires));
  const isOwn = !secret.generated?.keepIn && !secret.sharedAs;
  const edited = isOwn && made && secret.onExisting !== "adopt" && lastEditOfGenerated(live, made);
  return [
    isOwn &&
      restoredFrom &&
      `${describe(targetOf(secret))} was not there, and gets its generated value again from ${restoredFrom}`,
    edited &&
      `a generated value was edited by hand at ${edited}, and is kept. To accept it, run once with onExisting "adopt"; or ${RAISE}`,
    expires < Infinity && `its token expires at ${new Date(expires).toISOString()}, unless a run renews it before then`,
  ].flatMap((warning) => warning || []);
}
