// What a run tells of generated values that it does not refuse.

import { quote } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { Decision } from "./decide.js";
import { type Home, rotatesAt } from "./value.js";

/** A rotation by age is announced for this share of the value's life. */
const NOTICE = 0.1;

/** `lostEdits` names the values whose edits this run has already overwritten. */
export function noticesOf(
  secret: DeclaredSecret,
  home: Home,
  decisions: Decision[],
  lostEdits: ReadonlySet<string>,
): string[] {
  const timeOf = (ms: number): string => new Date(ms).toISOString();
  const all = decisions.flatMap(({ slot, value, frozen, due, losesEdit }) => {
    const last = due ? undefined : (value ?? frozen?.made);
    const dueAt = last ? rotatesAt(secret, last) : Infinity;
    return [
      (losesEdit || lostEdits.has(slot.name)) &&
        `${quote(slot.name)} was edited by hand in the Secret, and gives way to the value in ${home.name}`,
      last &&
        secret.version !== undefined &&
        last.version !== secret.version &&
        `it keeps the value of version ${last.version}, as a version that goes back to ${secret.version} changes nothing. For a new one, go beyond ${last.version}`,
      dueAt - Date.now() < (dueAt - (last?.since ?? 0)) * NOTICE &&
        `by rotateAfter, the first run after ${timeOf(dueAt)} generates its value anew`,
    ];
  });
  return all.flatMap((notice) => notice || []);
}
