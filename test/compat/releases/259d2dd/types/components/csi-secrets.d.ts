import * as pulumi from "@pulumi/pulumi";
import type { CsiSettings } from "../runtime/args/others.js";
import type { Store } from "../runtime/declarations/store.js";
import { SecretSet } from "./secret-set.js";
export interface CsiSecretsArgs extends CsiSettings {
    /** An Azure, AWS, GCP or Vault store. The engine reads through it; the driver logs in as the pod. */
    store: Store;
}
/** An entry of a pod's `volumes`. */
export interface CsiVolume {
    /** The volume's name. */
    name: string;
    /** Its source. */
    csi: {
        /** The Secrets Store CSI driver. */
        driver: string;
        /** Always true. */
        readOnly: boolean;
        /** Names the SecretProviderClass. */
        volumeAttributes: Record<string, string>;
        /** Set with `nodePublishSecret`. */
        nodePublishSecretRef?: {
            /** The Secret that holds the provider's credentials. */
            name: string;
        };
    };
}
/** An entry of a container's `volumeMounts`. */
export interface CsiVolumeMount {
    /** The volume's name. */
    name: string;
    /** Where it appears in the container. */
    mountPath: string;
    /** Always true. */
    readOnly: boolean;
}
/** A SecretProviderClass for the Secrets Store CSI driver, and its Secrets before any consumer starts. */
export declare class CsiSecrets extends pulumi.ComponentResource {
    /** For a pod's `volumes`. Resolves once the class exists. */
    readonly volume: pulumi.Output<CsiVolume>;
    /** For a container's `volumeMounts`. */
    readonly volumeMount: pulumi.Output<CsiVolumeMount>;
    /** The Secrets that the engine writes. */
    readonly secrets: SecretSet;
    constructor(name: string, { store, ...form }: CsiSecretsArgs, opts?: pulumi.ComponentResourceOptions);
}
