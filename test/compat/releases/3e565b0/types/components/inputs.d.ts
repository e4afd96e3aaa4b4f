import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
/** The same shape, with every part also allowed as a promise or an Output. */
export type Inputs<T> = T extends pulumi.Resource ? T : T extends object ? {
    [K in keyof T]: pulumi.Input<Inputs<T[K]>>;
} : T;
export interface Settled {
    /** The arguments with every Output opened. One that a preview does not know is UNKNOWN. */
    value: unknown;
    /** The Outputs that were met, emptied: they pass on dependencies and nothing else. */
    after: pulumi.Output<true>[];
}
/**
 * Opens each Output by itself. `pulumi.output(args)` would make everything unknown or secret as soon as one part is,
 * and a misspelt field could not be found at preview.
 */
export declare function settle(args: unknown, onResource?: (resource: pulumi.Resource) => unknown): Promise<Settled>;
/** The start of the text that stands in for an unknown one. */
export declare const SKETCHED = "not-yet-known";
export declare const isSketched: (text: string | undefined) => boolean;
export interface Resolved<T> {
    /** When it is not known, a sketch with stand-in text that is good only for finding faults; or nothing. */
    value?: T;
    isKnown: boolean;
    after: Settled["after"];
}
export declare function resolve<S extends z.ZodType>(schema: S, { value, after }: Settled): Resolved<z.output<S>>;
export interface Parsed<T> {
    /** What `make` gives for the arguments. It is unknown, and does not fail, if they have a fault. */
    get<R>(make: (value: T) => R): pulumi.Output<R>;
    /** For a child's `dependsOn`: the one way by which a fault reaches Pulumi without being reworded. */
    checked: Promise<pulumi.Resource[]>;
    resolved: Promise<Resolved<T>>;
}
/** `complete` may add to the parsed arguments, or refuse them. */
export declare function parseArgs<S extends z.ZodType, T = z.output<S>>(resource: pulumi.Resource, label: string, schema: S, args: unknown, complete?: (value: z.output<S>) => T): Parsed<T>;
