import { Fault } from "../../spec/errors.js";
export interface Pace {
    concurrency: number;
    requestsPerSecond: number;
    timeoutMs: number;
    maxRetries: number;
    retryIntervalMs: number;
}
export declare const DEFAULT_PACE: Pace;
/** A failure that another try may cure. */
export declare class Transient extends Fault {
    readonly hints: {
        retryAfterMs?: number;
        silence?: "refused" | "hung";
    };
    constructor(cause: string, fix: string, hints?: {
        retryAfterMs?: number;
        silence?: "refused" | "hung";
    });
}
/** The failure that an HTTP status stands for, if another try may cure it. */
export declare function transientStatus(server: string, status: number, retryAfter?: string): Transient | undefined;
/** Names a network error by its code alone. */
export declare function connectionFault(server: string, error: unknown): Fault;
/** Bounds, paces, times and retries the requests to one server. */
export declare class Gate {
    readonly server: string;
    readonly pace: Pace;
    private readonly pool;
    private nextSlot;
    private pausedUntil;
    private lastAnswer;
    private down?;
    constructor(server: string, pace: Pace);
    /** `attempt` throws a Transient to be tried again. It must not call `run` itself. */
    run<T>(attempt: (signal: AbortSignal) => Promise<T>, maxRetries?: number): Promise<T>;
    private waitForTurn;
    private timed;
}
