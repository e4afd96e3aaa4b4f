// What Pulumi stores for our resources, and what the provider and the program say to each other.
import type { StoredState, SyncKind } from "../../core/engine/seam.js";

export const STATE_FORMAT = 1;

/** What Pulumi sends for an input that is not known yet. */
export const UNKNOWN_INPUT = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export interface Inputs {
  format: number;
  kind: SyncKind;
  /** A `StoredCluster` as JSON. A Pulumi secret when it holds a kubeconfig's text. */
  cluster: string;
  /** Set where a delete must log in to a manager: its stores as JSON, and a Pulumi secret. */
  stores?: string;
}

/** What the program tells the provider to keep. */
export interface SyncedState extends StoredState {
  /** Set where a set was written while its roster was skipped, which then may not list every member. */
  isRosterBehind?: boolean;
}

/** One or many objects that are synced together. */
export interface SyncState extends Inputs, SyncedState {}

export interface Question {
  ticket: string;
  step: "check" | "diff" | "write";
  id: string;
  state?: SyncedState;
}

export interface Answer {
  changes?: boolean;
  replace?: boolean;
  /** Absent when nothing was written that state must remember. */
  state?: SyncedState;
  error?: string;
  /** As the engine's `Outcome` has it. */
  keepsLogins?: boolean;
}

/** Pulumi prints a provider error's stack, which would tell the user nothing. */
export function plainError(message: string): Error {
  return Object.assign(new Error(message), { stack: "" });
}

export function checkFormat({ format }: { format: number }): void {
  if (format > STATE_FORMAT)
    throw plainError("This stack was written by a newer release of pulumi-external-secrets. Upgrade the package.");
}
