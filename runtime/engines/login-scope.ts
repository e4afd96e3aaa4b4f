import * as pulumi from "@pulumi/pulumi";
import type { Logins } from "../../core/sync/direct/logins.js";
import { host } from "../run/plugin-hooks.js";

/** Keeps an engine's logins for as long as a declaration may still need them, and no longer. */
export class LoginScope {
  private expected = 0;
  private readonly active = new Set<Promise<unknown>>();
  /** Covers a run that something else ends while declarations still wait for their inputs. */
  private readonly onExit = (): void => void this.rest(true);

  constructor(
    private readonly engine: pulumi.Resource,
    private readonly logins: Logins,
  ) {
    host.plugin?.onClose(() => this.rest(true));
  }

  /** Announces a declaration. Call the result when it has read all that it needs. */
  expect(): () => void {
    this.expected++;
    return () => void this.expected--;
  }

  async use<T>(work: () => Promise<T>): Promise<T> {
    process.off("beforeExit", this.onExit).once("beforeExit", this.onExit);
    const running = work();
    this.active.add(running);
    return running.finally(() => this.active.delete(running));
  }

  /** A failing run is about to be ended, so it logs out now. Whatever comes later logs in again. */
  async rest(isFailing: boolean): Promise<void> {
    while (isFailing && this.active.size > 0) await Promise.allSettled(this.active);
    // A plugin cannot know that no further declaration will come.
    if (!isFailing && (host.plugin || this.expected > 0 || this.active.size > 0)) return;
    process.off("beforeExit", this.onExit);
    for (const warning of await this.logins.close()) void pulumi.log.warn(warning, this.engine);
  }
}
