import { Fault, invalid } from "../../schema/errors.js";

export const MAX_STEPS = 2_000_000;
export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_DEPTH = 200;
const BYTES_PER_STEP = 32;

// Rendering is synchronous, so one counter serves every template and path.
let stepsLeft = Number.POSITIVE_INFINITY;

let isInterrupted = (): boolean => false;

export class Interrupted extends Fault {
  constructor() {
    super({ kind: "unavailable", cause: "the run was stopped", fix: "Run it again" });
  }
}

/** Has every template and path end at its next step once `test` holds. */
export function interruptWhen(test: () => boolean): void {
  isInterrupted = test;
}

/** Runs `work` on an allowance of steps. Inside another such call, it draws on that one's. */
export function metered<T>(work: () => T): T {
  if (stepsLeft !== Number.POSITIVE_INFINITY) return work();
  stepsLeft = MAX_STEPS;
  try {
    return work();
  } finally {
    stepsLeft = Number.POSITIVE_INFINITY;
  }
}

export function spend(steps = 1): void {
  stepsLeft -= steps;
  if (isInterrupted()) throw new Interrupted();
  if (stepsLeft < 0) throw invalid(`it takes more than ${MAX_STEPS} steps`, "Make its loops or its input smaller");
}

export function checkSize(length: number): void {
  if (length > MAX_BYTES) throw invalid("it builds more than 8 MiB of text", "Make its output smaller");
}

/** Pays for a string of this length, before it is built where that can be known. */
export function spendBytes(length: number): void {
  checkSize(length);
  spend(length / BYTES_PER_STEP);
}

/** Pays for one level of a walk, which may be over a structure that holds itself. */
export function descend(depth: number): number {
  if (depth >= MAX_DEPTH) throw invalid(`it nests more than ${MAX_DEPTH} levels deep`, "Make it flatter");
  spend();
  return depth + 1;
}
