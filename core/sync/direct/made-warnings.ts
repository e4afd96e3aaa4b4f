// What a user should hear of the values that generators have made for a Secret.

import type { DataObject } from "../../kube/objects.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { lastEditOfMade } from "../inspect.js";
import { isRaised, keptEntriesOf, type Made, RAISE, rotatesAt, versionOf } from "../made.js";

/** A rotation by age is announced for this share of the value's life. */
const NOTICE = 0.1;

const timeOf = (ms: number): string => new Date(ms).toISOString();

export function warningsOfMade(secret: DeclaredSecret, live: DataObject | undefined, made: Made): string[] {
  const lapses = Math.min(...(made.entries ?? []).map(({ expires = Infinity }) => expires));
  const edited = secret.onExisting !== "adopt" && lastEditOfMade(live, made);
  const isKept = keptEntriesOf({ made }).length > 0 && !isRaised(secret, made);
  const due = rotatesAt(secret, made);
  return [
    edited &&
      `a made value was edited by hand at ${edited}, and is kept. To accept it, run once with onExisting "adopt"; or ${RAISE}`,
    isKept &&
      made.version !== versionOf(secret) &&
      `it keeps the value of version ${made.version}, as going back to ${versionOf(secret)} cannot bring the earlier one back. For a new one, go beyond ${made.version}`,
    isKept &&
      due - Date.now() < (due - (made.since ?? 0)) * NOTICE &&
      `by rotateAfter, the first run after ${timeOf(due)} makes its value anew`,
    lapses < Infinity && `its token lapses at ${timeOf(lapses)}, unless a run renews it before then`,
  ].flatMap((warning) => warning || []);
}
