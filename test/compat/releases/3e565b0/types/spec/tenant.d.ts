import * as z from "zod";
import type { StoreRef } from "./external-secret.js";
export declare const tenantSettings: z.ZodObject<{
    namespace: z.ZodOptional<z.ZodString>;
    namespaceLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    serviceAccount: z.ZodDefault<z.ZodString>;
    serviceAccountAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    users: z.ZodDefault<z.ZodArray<z.ZodString>>;
    groups: z.ZodDefault<z.ZodArray<z.ZodString>>;
}, z.core.$strict>;
/** No right to write a store or a generator: either could name the operator's identity. */
export declare const TENANT_RULES: {
    apiGroups: string[];
    resources: string[];
    verbs: string[];
}[];
/**
 * RBAC cannot say which store an ExternalSecret may name, and ESO's chart adds its kinds to the built-in "edit" and
 * "admin" roles. This policy holds the tenant's people and service accounts to their store whatever roles they have.
 */
export declare function guardSpec(namespace: string, { users, groups }: {
    users: string[];
    groups: string[];
}, store: StoreRef): object;
