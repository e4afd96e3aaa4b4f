import * as z from "zod";
import type { DataFromEntry, ExternalSecretSpec } from "./external-secret.js";
/** The one key of a reference. It is drawn anew in each process, so no key of a user's can be it. */
export declare const REFERENCE: string;
export declare const referenceOptions: z.ZodObject<{
    as: z.ZodOptional<z.ZodEnum<{
        string: "string";
        json: "json";
    }>>;
    optional: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>;
declare const reference: z.ZodObject<{
    as: z.ZodOptional<z.ZodEnum<{
        string: "string";
        json: "json";
    }>>;
    optional: z.ZodOptional<z.ZodBoolean>;
    key: z.ZodOptional<z.ZodString>;
    remote: z.ZodOptional<z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        key: z.ZodString;
        property: z.ZodOptional<z.ZodString>;
        version: z.ZodOptional<z.ZodString>;
        metadataPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Fetch: "Fetch";
        }>>;
    }, z.core.$strict>>;
    store: z.ZodOptional<z.ZodObject<{
        name: z.ZodString;
        kind: z.ZodOptional<z.ZodEnum<{
            SecretStore: "SecretStore";
            ClusterSecretStore: "ClusterSecretStore";
        }>>;
    }, z.core.$strict>>;
    secret: z.ZodOptional<z.ZodString>;
    configMap: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
type Reference = z.output<typeof reference>;
export declare const documentFields: {
    /**
     * Secrets and ConfigMaps of the same namespace, merged in this order and before `document`.
     * With `key`, that key holds a JSON object. Without it, each key becomes a field.
     */
    from: z.ZodOptional<z.ZodArray<z.ZodObject<{
        as: z.ZodOptional<z.ZodEnum<{
            string: "string";
            json: "json";
        }>>;
        optional: z.ZodOptional<z.ZodBoolean>;
        key: z.ZodOptional<z.ZodString>;
        secret: z.ZodOptional<z.ZodString>;
        configMap: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    /** Any JSON object, with `Parameters.secretKey`, `configMapKey` and `remote` at any depth. */
    document: z.ZodOptional<z.ZodCustom<Record<string, unknown>, Record<string, unknown>>>;
    /** When two sources set one top-level field, the later one's value replaces the earlier whole, or it is an error. @default "last" */
    onConflict: z.ZodOptional<z.ZodEnum<{
        error: "error";
        last: "last";
    }>>;
};
type Sources = z.output<z.ZodObject<typeof documentFields>>;
export type ConfigMaps = ReadonlyMap<string, Record<string, string> | undefined>;
export declare function allReferences({ from, document }: Sources): Reference[];
/** ESO wants a source even where the document has none, so a Secret that need not exist is named then. */
export declare function secretsRead(sources: Sources): string[];
/** `dataFrom` is for a store of the namespace's Secrets. Missing keys must reach the template, which knows their place. */
export declare function compileDocument(sources: Sources, configMaps: ConfigMaps): {
    template: string;
    data: ExternalSecretSpec["data"];
    dataFrom: DataFromEntry[];
};
export {};
