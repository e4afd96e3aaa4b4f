/**
 * - `invalid`: the declaration or the content is wrong.
 * - `conflict`: the target belongs to someone else, or cannot be changed.
 * - `missing`, `denied`, `unavailable`: the outside world said so, and may say otherwise later in the same run.
 */
export type FaultKind = "invalid" | "conflict" | "missing" | "denied" | "unavailable";
export interface FaultDetails {
    kind: FaultKind;
    /** Never a secret value, a response body or another library's message. */
    cause: string;
    fix: string;
    resource?: string;
    field?: string;
}
/** The only error whose text reaches the user. */
export declare class Fault extends Error {
    readonly details: FaultDetails;
    readonly name = "Fault";
    constructor(details: FaultDetails);
    get kind(): FaultKind;
    /** Whether another resource of the same run could still cure it. */
    get curable(): boolean;
    /** Adds the place, where the fault does not know it yet. */
    at(place: {
        resource?: string;
        field?: string;
    }): Fault;
}
export declare function invalid(cause: string, fix: string, field?: string): Fault;
/** The code of a Node error, such as ECONNREFUSED. Unlike its message, it never quotes a value. */
export declare function codeOf(error: unknown): string | undefined;
/** Keeps only the class and the origin of a foreign error, since its message may quote a value. */
export declare function asFault(error: unknown): Fault;
/** For a `catch`, where the work can do without what the login may not see. */
export declare function unlessDenied(error: unknown): undefined;
/** Runs `work`, which may be async, and throws what `translate` makes of its failure. */
export declare function translating<T>(work: () => T, translate: (fault: Fault) => Error): T;
/** Runs `work`, and names the place in whatever it throws. */
export declare function within<T>(place: {
    resource?: string;
    field?: string;
}, work: () => T): T;
export declare function quote(text: string): string;
/** A list for a message, cut where it would drown the rest. */
export declare function listOf(items: readonly string[], most?: number): string;
export declare function operatorOnly(field: string): Fault;
