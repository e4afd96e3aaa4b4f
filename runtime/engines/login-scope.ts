import type * as pulumi from "@pulumi/pulumi";
import type { Engine } from "../../core/engine/seam.js";
import { lazy } from "../../core/schema/lazy.js";
import { warn } from "../inputs/messages.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun } from "../run/run.js";

/** Keeps an engine's logins for as long as a declaration may still need them, and no longer. */
export class LoginScope {
  private readonly engine: Promise<Engine | undefined>;
  private expected = 0;
  private readonly active = new Set<Promise<unknown>>();
  /** Covers a run that something else ends while declarations still wait for their inputs. */
  private readonly onExit = (): void => void this.rest(true);

  constructor(
    private readonly component: pulumi.Resource,
    opened: Promise<{ engine: Engine }>,
  ) {
    // A fault in the engine's arguments reaches Pulumi through its declarations.
    this.engine = opened.then(
      ({ engine }) => engine,
      () => undefined,
    );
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
    warn(this.component, (await (await this.engine)?.logins.close()) ?? []);
  }

  /** Call it once the engine has put work off until the end of the run. */
  readonly closeAtEnd = lazy(() =>
    currentRun(this.component).atEnd(async () => warn(this.component, (await (await this.engine)?.close()) ?? [])),
  );
}
