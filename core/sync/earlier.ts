// What an owner's declarations recorded before this run, whatever they are called now.

import type { PushedEntry, Recorded } from "./reconciler.js";

/** What a host with state keeps of a declaration. It holds no value. */
export interface Synced {
  server: string;
  /** By "namespace/name". */
  objects: Record<string, Recorded>;
}

export class Earlier {
  readonly pushed: PushedEntry[];

  constructor(states: readonly Synced[]) {
    this.pushed = states.flatMap(({ objects }) => Object.values(objects).flatMap(({ pushed = [] }) => pushed));
  }
}
