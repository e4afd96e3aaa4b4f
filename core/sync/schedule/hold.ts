// A job's mark on a part of its input. While it is there, a deployment waits before it changes what the part declares.

import type { KubeApi } from "../../kube/api.js";
import type { DataObject, ObjectRef } from "../../kube/objects.js";
import { Forbidden, Raced } from "../../kube/refusals.js";
import type { Item } from "./items.js";
import { WRITING } from "./objects.js";
import { RECORDS, recordsOf } from "./packing.js";

/** How long a deployment respects a mark. A job starts a write only under one that is much younger. */
export const HOLD_MS = 120_000;
const FRESH_MS = 5000;

export class Hold {
  private readonly ref: ObjectRef;
  private version?: string;
  private last?: { at: number; isHeld: Promise<boolean> };
  private wasHeld = false;

  constructor(
    private readonly api: KubeApi,
    { metadata: { name, namespace, resourceVersion } }: DataObject,
    private readonly items: Item[],
  ) {
    [this.ref, this.version] = [{ kind: "ConfigMap", name, namespace }, resourceVersion];
  }

  private async hasChanged(): Promise<boolean> {
    const { kind, namespace, name } = this.ref;
    const [live] = await this.api.list({ kind, namespace }, { fieldSelector: `metadata.name=${name}` });
    return live?.metadata.resourceVersion !== this.version;
  }

  private async mark(): Promise<boolean> {
    const metadata = { resourceVersion: this.version, annotations: { [WRITING]: new Date().toISOString() } };
    const marked = await this.api.patch(this.ref, { metadata }).catch(async (error: unknown) => {
      // A deployment that removes the part takes the right to mark it away first.
      if (!(error instanceof Raced || (error instanceof Forbidden && (await this.hasChanged())))) throw error;
      return undefined;
    });
    if (marked) [this.version, this.wasHeld] = [marked.metadata.resourceVersion, true];
    return marked !== undefined;
  }

  /** Call it before each write. False once the part is no longer as it was read. */
  take(): Promise<boolean> {
    const { at = 0, isHeld = Promise.resolve(true) } = this.last ?? {};
    if (Date.now() - at < FRESH_MS) return isHeld;
    this.last = { at: Date.now(), isHeld: isHeld.then((was) => was && this.mark()) };
    return this.last.isHeld;
  }

  /** The revisions go along, so that a Secret which is deleted and brought back counts on. */
  async release(): Promise<void> {
    if (this.wasHeld)
      await this.api.patch(this.ref, {
        metadata: { annotations: { [WRITING]: null } },
        data: { [RECORDS]: recordsOf(this.items) },
      });
  }
}
