import * as z from "zod";
/** The message of a check, as `parse.ts` reads it. */
export declare function because(cause: string, fix: string): {
    error: string;
};
/** Fails a refinement, at a field of its value. */
export declare function refuse(context: z.core.$RefinementCtx, path: PropertyKey[], cause: string, fix: string): void;
export declare function isPlainObject(value: unknown): value is Record<string, unknown>;
/** Like `z.record`, which would drop a key named `__proto__`. */
export declare function dictionary<V extends z.ZodType>(key: z.ZodType<string, string>, value: V): z.ZodType<Record<string, z.output<V>>, Record<string, z.input<V>>>;
export declare const exactlyOne: (...fields: string[]) => z.core.$ZodCheck<object>;
export declare const atLeastOne: (...fields: string[]) => z.core.$ZodCheck<object>;
export declare const atMostOne: (...fields: string[]) => z.core.$ZodCheck<object>;
/** Drops the fields that are undefined, at the top level. */
export declare function defined<T extends object>(value: T): T;
export declare const text: z.ZodString;
export declare const objectName: z.ZodString;
/** The start of an object's name, such that a suffix can follow it. */
export declare const stemOf: (name: string, length: number) => string;
export declare const namespaceName: z.ZodString;
export declare const SECRET_KEY: RegExp;
export declare const SECRET_KEY_RULE = "Use up to 253 letters, digits, '-', '_' and '.'";
export declare const secretKey: z.ZodString;
export declare const METADATA_KEY: RegExp;
export declare const LABEL_VALUE: RegExp;
export declare const LABEL_RULE = "Use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
export declare const metadataKey: z.ZodString;
export declare const labelValue: z.ZodString;
export declare const labels: z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>;
export declare const annotations: z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>;
export declare const stringMap: z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>;
export declare const labelSelector: z.ZodObject<{
    matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
        key: z.ZodString;
        operator: z.ZodEnum<{
            In: "In";
            NotIn: "NotIn";
            Exists: "Exists";
            DoesNotExist: "DoesNotExist";
        }>;
        values: z.ZodOptional<z.ZodArray<z.ZodString>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export declare const httpUrl: z.ZodString;
/** ESO takes an empty address for none. */
export declare const optionalUrl: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodUnion<[z.ZodString, z.ZodLiteral<"">]>>>;
/** A duration as Go writes it, such as "1h30m". Undefined when it is none. */
export declare function durationMs(value: string): number | undefined;
export declare const duration: z.ZodString;
/** A duration that may also count days, such as "90d". */
export declare const ageMs: (value: string) => number | undefined;
export declare const age: z.ZodString;
export declare function without(entries: Record<string, string> | undefined, keys: readonly string[]): Record<string, string>;
