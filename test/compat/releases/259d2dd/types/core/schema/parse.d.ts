import type * as z from "zod";
/** Stands for an input that is not known until the update runs. */
export declare const UNKNOWN: unique symbol;
export type Path = readonly PropertyKey[];
export interface Problem {
    path: Path;
    cause: string;
    fix: string;
    /** The path ends in a field that the schema does not have. */
    isUnknownField?: boolean;
    /** The field that such a one is near to. */
    meant?: string;
    isWrongType?: boolean;
}
export declare function fieldName(path: Path): string;
export declare function valueAt(input: unknown, path: Path): unknown;
export declare function suggest(word: string, choices: readonly string[]): string | undefined;
/** The parsed value, or what is wrong. Neither is given when unknown inputs are all that stand in the way. */
export declare function check<S extends z.ZodType>(schema: S, input: unknown): {
    value?: z.output<S>;
    problems: Problem[];
};
/** Undefined means that the input is sound as far as it is known. */
export declare function parseKnown<S extends z.ZodType>(schema: S, input: unknown, prefix?: Path): z.output<S> | undefined;
export declare function parse<S extends z.ZodType>(schema: S, input: unknown, prefix?: Path): z.output<S>;
/** The start of the text that stands in for an unknown one. */
export declare const PLACEHOLDER = "not-yet-known";
export declare const isPlaceholder: (text: string | undefined) => boolean;
export interface MaybeKnown<T> {
    /** When it is not known, the value with placeholders, which is good only for finding faults; or nothing. */
    value?: T;
    isKnown: boolean;
}
/** `mayHoldUnknowns` is false where the caller knows better, which saves a walk through a large set. */
export declare function parseWithPlaceholders<S extends z.ZodType>(schema: S, input: unknown, mayHoldUnknowns?: boolean): MaybeKnown<z.output<S>>;
