import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { type Inputs } from "./inputs.js";
import { SecretSet } from "./secret-set.js";
import type { Store } from "./store.js";
declare const schema: z.ZodObject<{
    namespace: z.ZodString;
    name: z.ZodOptional<z.ZodString>;
    objects: z.ZodType<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    } | {
        key: string;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    } | {
        key: string;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    }>>>;
    secrets: z.ZodOptional<z.ZodType<Record<string, {
        tls?: {
            certificate?: string | undefined;
            chain?: string | undefined;
            privateKey?: string | undefined;
            pkcs12?: string | undefined;
            password?: string | undefined;
            ca?: string | undefined;
        } | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
        data?: Record<string, string> | undefined;
    }>, Record<string, {
        tls?: {
            certificate?: string | undefined;
            chain?: string | undefined;
            privateKey?: string | undefined;
            pkcs12?: string | undefined;
            password?: string | undefined;
            ca?: string | undefined;
        } | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
        data?: Record<string, string> | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        tls?: {
            certificate?: string | undefined;
            chain?: string | undefined;
            privateKey?: string | undefined;
            pkcs12?: string | undefined;
            password?: string | undefined;
            ca?: string | undefined;
        } | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
        data?: Record<string, string> | undefined;
    }>, Record<string, {
        tls?: {
            certificate?: string | undefined;
            chain?: string | undefined;
            privateKey?: string | undefined;
            pkcs12?: string | undefined;
            password?: string | undefined;
            ca?: string | undefined;
        } | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
        data?: Record<string, string> | undefined;
    }>>>>;
    secretObjects: z.ZodOptional<z.ZodType<Record<string, {
        data: Record<string, string>;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
    }>, Record<string, {
        data: Record<string, string>;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        data: Record<string, string>;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
    }>, Record<string, {
        data: Record<string, string>;
        type?: string | undefined;
        labels?: Record<string, string> | undefined;
    }>>>>;
    parameters: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    mountPath: z.ZodDefault<z.ZodString>;
    nodePublishSecret: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export interface CsiSecretsArgs extends Inputs<z.input<typeof schema>> {
    /** An Azure, AWS, GCP or Vault store. The engine reads through it; the driver logs in as the pod. */
    store: Store;
}
export interface CsiVolume {
    name: string;
    csi: {
        driver: string;
        readOnly: boolean;
        volumeAttributes: Record<string, string>;
        nodePublishSecretRef?: {
            name: string;
        };
    };
}
/** A SecretProviderClass for the Secrets Store CSI driver, and its Secrets before any consumer starts. */
export declare class CsiSecrets extends pulumi.ComponentResource {
    /** For a pod's `volumes`. Resolves once the class exists. */
    readonly volume: pulumi.Output<CsiVolume>;
    /** For a container's `volumeMounts`. */
    readonly volumeMount: pulumi.Output<{
        name: string;
        mountPath: string;
        readOnly: boolean;
    }>;
    /** The Secrets that the engine writes. */
    readonly secrets: SecretSet;
    constructor(name: string, { store, ...form }: CsiSecretsArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
