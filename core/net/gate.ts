import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, Fault } from "../schema/errors.js";
import { Pool } from "./pool.js";

export interface Pace {
  concurrency: number;
  requestsPerSecond: number;
  /** For a quota that is counted by the minute, and so allows a burst. */
  requestsPerMinute?: number;
  timeoutMs: number;
  maxRetries: number;
  retryIntervalMs: number;
}

export const DEFAULT_PACE: Pace = {
  concurrency: 64,
  requestsPerSecond: 2000,
  timeoutMs: 10_000,
  maxRetries: 4,
  retryIntervalMs: 150,
};

const LONGEST_BACKOFF_MS = 10_000;
const LONGEST_RETRY_AFTER_MS = 60_000;
const MINUTE_MS = 60_000;
const GIVE_UP_MS = 15_000;

/** A failure that another try may cure. */
export class Transient extends Fault {
  constructor(
    cause: string,
    fix: string,
    readonly hints: { retryAfterMs?: number; silence?: "refused" | "hung" } = {},
  ) {
    super({ kind: "unavailable", cause, fix });
  }
}

/** No try helps before `until`, and each may count against the quota. */
export class QuotaSpent extends Fault {
  constructor(
    server: string,
    readonly until?: number,
  ) {
    const cause = `the quota of requests to ${server} is spent${until ? ` until ${new Date(until).toISOString()}` : ""}`;
    super({ kind: "unavailable", cause, fix: "Wait for it to be renewed, and see what else uses the same login" });
  }
}

/** The failure that an HTTP status stands for, if another try may cure it. */
export function transientStatus(server: string, status: number, retryAfter?: string): Fault | undefined {
  if (status !== 429 && status !== 408 && (status < 500 || status === 501)) return undefined;
  const wait = /^\d+$/.test(retryAfter ?? "") ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? "") - Date.now();
  if (status === 429 && wait > LONGEST_RETRY_AFTER_MS) return new QuotaSpent(server, Date.now() + wait);
  const hints = { retryAfterMs: Number.isNaN(wait) ? undefined : Math.max(wait, 0) };
  return status === 429
    ? new Transient(`${server} keeps throttling us (429)`, "Lower limits.requestsPerSecond, or try again later", hints)
    : new Transient(`${server} keeps answering ${status}`, "Check its health, and try again", hints);
}

/** Names a network error by its code alone. */
export function connectionFault(server: string, error: unknown): Fault {
  const code = codeOf(error) ?? codeOf((error as Error | undefined)?.cause) ?? "no answer";
  if (/CERT|SELF_SIGNED|VERIFY|ISSUER/.test(code) && !/ALERT/.test(code)) {
    const fix = "Give its certificate authority, and use a name that the certificate holds";
    return new Fault({ kind: "unavailable", cause: `the certificate of ${server} is not trusted (${code})`, fix });
  }
  if (/^ERR_(?!SOCKET|STREAM)|EPROTO/.test(code)) {
    const fix = "Check the scheme of its address, and the credentials and certificates";
    return new Fault({ kind: "unavailable", cause: `no request to ${server} could be made (${code})`, fix });
  }
  const silence = /REFUSED|NOTFOUND|UNREACH|EAI_AGAIN/.test(code) ? "refused" : undefined;
  const fix =
    code === "ENOTFOUND"
      ? "No host has that name: check the address, and the region, vault or instance that it names"
      : "Check its address, and that it is up";
  return new Transient(`${server} cannot be reached (${code})`, fix, { silence });
}

/** One try of a request. Its timeout is for silence, so it reports when it is not silent. */
export interface Attempt {
  signal: AbortSignal;
  /** Starts the timeout anew. */
  progressed(): void;
  /** Starts every timeout of the gate anew: a large transfer may be holding the others up on the same link. */
  progressedInBulk(): void;
  /** Adds time for work whose progress cannot be seen. */
  allow(ms: number): void;
}

/** Bounds, paces, times and retries the requests to one server. */
export class Gate {
  private readonly pool: Pool;
  private nextSlot = 0;
  /** The last slots, as many as a minute allows. */
  private readonly slots: number[] = [];
  private pausedUntil = 0;
  private lastAnswer = 0;
  private lastBulkProgress = 0;
  private down?: { fault: Fault; until: number };

  constructor(
    readonly server: string,
    readonly pace: Pace,
  ) {
    this.pool = new Pool(pace.concurrency);
  }

  /** `attempt` throws a Transient to be tried again. It must not call `run` itself. */
  run<T>(attempt: (attempt: Attempt) => Promise<T>, maxRetries = this.pace.maxRetries): Promise<T> {
    return this.pool.run(async () => {
      // Otherwise each of a thousand queued requests would wait out a dead server in turn.
      if (this.down && Date.now() < this.down.until) throw this.down.fault;
      const began = Date.now();
      for (let [retries, hangs] = [0, 0]; ; retries++) {
        await this.waitForTurn();
        try {
          const result = await this.timed(attempt);
          this.lastAnswer = Date.now();
          return result;
        } catch (error) {
          if (error instanceof QuotaSpent) this.down = { fault: error, until: error.until ?? Date.now() + GIVE_UP_MS };
          if (!(error instanceof Transient)) throw error;
          const { retryAfterMs = 0, silence } = error.hints;
          hangs += Number(silence === "hung");
          if (retries >= maxRetries || hangs > 1 || retryAfterMs > LONGEST_RETRY_AFTER_MS) {
            if (silence && this.lastAnswer < began) this.down = { fault: error, until: Date.now() + GIVE_UP_MS };
            throw error;
          }
          this.pausedUntil = Math.max(this.pausedUntil, Date.now() + retryAfterMs);
          await sleep(
            Math.min(this.pace.retryIntervalMs * 2 ** retries, LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 2),
          );
        }
      }
    });
  }

  private async waitForTurn(): Promise<void> {
    do {
      const { requestsPerMinute } = this.pace;
      const oldest = this.slots.length === requestsPerMinute ? this.slots.shift() : undefined;
      const slot = Math.max(Date.now(), this.nextSlot, this.pausedUntil, (oldest ?? 0) + MINUTE_MS);
      if (requestsPerMinute) this.slots.push(slot);
      this.nextSlot = slot + 1000 / this.pace.requestsPerSecond;
      // Timers are coarse: a wait of a few milliseconds is carried over to the next request.
      if (slot - Date.now() > 10 || this.pausedUntil > Date.now()) await sleep(slot - Date.now());
    } while (this.pausedUntil > Date.now());
  }

  private timed<T>(attempt: (attempt: Attempt) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const { timeoutMs } = this.pace;
    let [lastProgress, extraMs] = [Date.now(), 0];
    return new Promise<T>((resolve, reject) => {
      const watch = (): void => {
        const left = Math.max(lastProgress, this.lastBulkProgress) + timeoutMs + extraMs - Date.now();
        if (left > 0) {
          timer = setTimeout(watch, left);
          return;
        }
        const cause = `${this.server} did not answer within ${timeoutMs / 1000} s`;
        reject(
          new Transient(cause, "Check the network between here and there, or raise the timeout", { silence: "hung" }),
        );
        controller.abort();
      };
      let timer = setTimeout(watch, timeoutMs);
      attempt({
        signal: controller.signal,
        progressed: () => {
          [lastProgress, extraMs] = [Date.now(), 0];
        },
        progressedInBulk: () => {
          this.lastBulkProgress = Date.now();
        },
        allow: (ms) => {
          extraMs += ms;
        },
      })
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }
}
