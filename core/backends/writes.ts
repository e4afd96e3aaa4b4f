// What the pushes to several managers share.
import { setTimeout as sleep } from "node:timers/promises";
import type { Bytes } from "../content/go/bytes.js";
import { Raced } from "../kube/refusals.js";
import { Transient } from "../net/gate.js";
import { Fault, invalid, quote } from "../schema/errors.js";
import type { PushEntry } from "../schema/push-secret.js";
import type { RemoteValue } from "./backend.js";

export function requireSecretKey({ secretKey }: PushEntry["match"]): void {
  if (!secretKey) throw invalid("the manager takes one key of a Secret at a time", "Name each key in data");
}

/** For a manager that expands references, and would give back another value than the one that was pushed. */
export const objectionToReferences = (value: RemoteValue): string | undefined =>
  /\$\{/.test(value as Bytes) ? "the manager would take a part of it for a reference" : undefined;

export const objectionToSize = (value: RemoteValue, most: number, mayBeEmpty = false): string | undefined =>
  value === "" && !mayBeEmpty
    ? "it is empty"
    : (value as Bytes).length > most
      ? `it is over the limit of ${most} bytes`
      : undefined;

const LAG = { mostMs: 30_000, longestPauseMs: 1000 };

/** For a manager whose reads lag behind its writes. A later push would otherwise build on the old value, and a reader get it. */
export async function untilShown(key: string, isShown: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + LAG.mostMs;
  for (let pause = 50; !(await isShown()); pause = Math.min(pause * 2, LAG.longestPauseMs)) {
    const cause = `the manager took the write to ${quote(key)}, and does not show it after ${LAG.mostMs / 1000} s`;
    if (Date.now() > deadline) throw new Fault({ kind: "unavailable", cause, fix: "Check its health, and run again" });
    await sleep(pause);
  }
}

/** For the `catch` of a create that was tried once: it may have taken effect, and a second would make a twin. */
export function lookAgain(key: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Transient ? new Raced(quote(key)) : error;
  };
}
