import * as z from "zod";
import { labelSelector } from "./shapes.js";
export declare const selectionFields: {
    namespaceSelector: z.ZodOptional<z.ZodObject<{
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
    }, z.core.$strict>>;
    namespaceSelectors: z.ZodOptional<z.ZodArray<z.ZodObject<{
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
    }, z.core.$strict>>>;
    namespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
};
export interface Selection {
    namespaces: string[];
    selectors: z.output<typeof labelSelector>[];
}
export declare function selectionOf({ namespaces, namespaceSelector, namespaceSelectors, }: z.output<z.ZodObject<typeof selectionFields>>): Selection;
/** One declaration for many namespaces. `each` stands in `EACH_NAMESPACE`. */
export interface FanOut<T> {
    /** Of ESO's object for the whole cluster. @default that of the object in each namespace */
    name?: string;
    selection: Selection;
    each: T;
}
export declare const EACH_NAMESPACE = "each-namespace";
/** The declaration as it is for one of its namespaces. */
export declare const inNamespace: <T extends {
    resource: string;
    metadata: object;
}>(each: T, namespace: string) => T;
