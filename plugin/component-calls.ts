// The plugin in the program's place: it knows when a component is done, and whose a failure is.
import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { asFault } from "../core/schema/errors.js";
import { plainError } from "../providers/state/format.js";
import type { PluginHost, Release } from "../runtime/run/plugin-hooks.js";
import { currentRun } from "../runtime/run/run.js";

/** How long a write or a logout may go on after a cancel. */
const GRACE_MS = 3000;

interface OpenRequest {
  work: Promise<unknown>[];
  fail(error: unknown): void;
}

/** Only our own messages are free of values. */
const shown = (error: unknown): Error =>
  plainError(pulumi.ResourceError.isInstance(error) ? error.message : asFault(error).message);

export class Plugin implements PluginHost {
  private readonly current = new AsyncLocalStorage<OpenRequest>();
  private readonly open = new Set<OpenRequest>();
  private readonly closers: (() => Promise<void>)[] = [];
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;
  private endSteps = (): void => undefined;
  readonly cancelled = new Promise<void>((resolve) => {
    this.endSteps = resolve;
  });

  constructor(
    private readonly release: Release,
    private readonly providerName: () => string | undefined,
  ) {
    setMaxListeners(0, this.signal);
  }

  /** Pulumi names a provider after what its resources ask for, and most YAML programs ask for no version. */
  get releaseOfChildren(): Release {
    const [name, { version, pluginDownloadURL }] = [this.providerName(), this.release];
    if (name === "default") return {};
    return name === `default_${version?.replace(/\W/g, "_")}` ? { version } : { version, pluginDownloadURL };
  }

  waitFor(work: Promise<unknown>): void {
    this.current.getStore()?.work.push(work);
  }

  onClose(task: () => Promise<void>): void {
    this.closers.push(AsyncResource.bind(task));
  }

  async close(): Promise<void> {
    this.stopper.abort();
    const grace = sleep(GRACE_MS).then(this.endSteps);
    await Promise.race([Promise.allSettled(this.closers.map((task) => task())), grace]);
  }

  /** What would end a TypeScript program fails the component that it came from, and with that the run. */
  readonly onUncaught = (error: unknown): void => {
    const call = this.current.getStore();
    if (call) currentRun().record?.add({ failed: true });
    for (const one of call && this.open.has(call) ? [call] : this.open) one.fail(error);
  };

  /** Ends when all that `make` has started is done, or at its first failure. */
  run<T>(make: () => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const fail = (error: unknown): void => {
        this.open.delete(call);
        reject(shown(error));
      };
      const call: OpenRequest = { work: [], fail };
      const complete = async (): Promise<void> => {
        const made = await make();
        while (call.work.length > 0) await Promise.all(call.work.splice(0));
        // Node.js reports an unhandled rejection only after this turn.
        await nextTurn();
        this.open.delete(call);
        resolve(made);
      };
      this.open.add(call);
      this.current.run(call, () => void complete().catch(fail));
    });
  }
}
