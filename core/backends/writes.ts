// What the pushes to managers that keep no mark share.
import { type Bytes, toText } from "../content/go/bytes.js";
import { Raced } from "../kube/refusals.js";
import { Transient } from "../net/gate.js";
import { invalid, quote } from "../schema/errors.js";
import type { PushEntry } from "../schema/push-secret.js";
import type { RemoteValue } from "./backend.js";

export function requireSecretKey({ secretKey }: PushEntry["match"]): void {
  if (!secretKey) throw invalid("the manager takes one key of a Secret at a time", "Name each key in data");
}

/** For a manager that expands references, and would give back another value than the one that was pushed. */
export function literalText(value: RemoteValue): string {
  const text = toText(value as Bytes);
  if (/\$\{/.test(text))
    throw invalid("the manager would take a part of the value for a reference", "Push it in base64, with a template");
  return text;
}

/** For the `catch` of a create that was tried once: it may have taken effect, and a second would make a twin. */
export function lookAgain(key: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Transient ? new Raced(quote(key)) : error;
  };
}
