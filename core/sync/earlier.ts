// What an owner's declarations recorded before this run, whatever they are called now.

import { cached } from "../schema/lazy.js";
import type { PushedEntry, Recorded } from "./reconciler.js";

/** What a host with state keeps of a declaration. It holds no value. */
export interface Synced {
  server: string;
  /** By "namespace/name". */
  objects: Record<string, Recorded>;
}

export class Earlier {
  readonly pushed: PushedEntry[];
  private readonly made = new Map<string, Recorded[]>();

  constructor(states: readonly Synced[]) {
    this.pushed = states.flatMap(({ objects }) => Object.values(objects).flatMap(({ pushed = [] }) => pushed));
    for (const { server, objects } of states)
      for (const [id, recorded] of Object.entries(objects))
        if (recorded.made !== undefined) cached(this.made, `${server} ${id}`, () => []).push(recorded);
  }

  /** The version of the values that were made in this Secret. A merge asks only about its own `keys`. */
  madeIn(server: string, id: string, keys?: readonly string[]): string | undefined {
    return this.made.get(`${server} ${id}`)?.find((one) => keys?.some((key) => one.keys?.includes(key)) ?? true)?.made;
  }
}
