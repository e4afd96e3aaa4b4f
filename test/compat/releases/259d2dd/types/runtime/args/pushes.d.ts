import type * as pulumi from "@pulumi/pulumi";
import type { LabelSelector } from "./engines.js";
import type { GeneratorRef, Template } from "./secrets.js";
export interface PushSecretSettings {
    /**
     * The namespace that it pushes from.
     * @default that of `secret`, or of a SecretStore
     */
    namespace?: pulumi.Input<string | undefined>;
    /** Values that the program has, such as Outputs. They reach no state and no log of ours. */
    values?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
    /**
     * The name of ESO's object.
     * @default the resource's name
     */
    name?: pulumi.Input<string | undefined>;
    /** The Secret to push: the component that declares it, or its name. */
    secret?: pulumi.Input<string | undefined>;
    /** ESO's full form of `secret`. */
    selector?: pulumi.Input<PushSelector | undefined>;
    /**
     * Each key to push, and where it goes; or ESO's list of entries.
     * @example { password: { key: "apps/db", property: "password" } }
     */
    data?: pulumi.Input<Record<string, pulumi.Input<string | PushTarget>> | pulumi.Input<PushEntry>[] | undefined>;
    /**
     * Pushes everything to this one remote key. Each of `values` becomes a property, where the manager has them. A
     * `secret` replaces the whole value.
     */
    key?: pulumi.Input<string | undefined>;
    /**
     * The manager's own settings, as in the `spec` of ESO's PushSecretMetadata.
     * @example { tags: { team: "shop" } }
     */
    metadata?: pulumi.Input<Record<string, unknown> | undefined>;
    /**
     * "adopt" takes over a remote value that someone else wrote, and ESO's object of this name.
     * @default "fail"
     */
    onExisting?: pulumi.Input<"fail" | "adopt" | undefined>;
    /**
     * Takes over what another owner has claimed: a stack of this project, "project/stack",
     * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
     * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
     * release.
     */
    adoptFrom?: pulumi.Input<string | undefined>;
    /**
     * How often the operator compares. The direct engine does on every run.
     * @default "1h"
     */
    refreshInterval?: pulumi.Input<string | undefined>;
    /**
     * "IfNotExists" leaves a remote value as it is.
     * @default "Replace"
     */
    updatePolicy?: pulumi.Input<"Replace" | "IfNotExists" | undefined>;
    /**
     * "Delete" removes a remote value when its entry goes, and on `destroy`.
     * @default "None"
     */
    deletionPolicy?: pulumi.Input<"None" | "Delete" | undefined>;
    /** Adds keys, made with Go templates, that can be pushed. */
    template?: pulumi.Input<Template | undefined>;
    /** Pushes the keys that match a pattern, under ESO's own fields. Operator engine only. */
    dataTo?: pulumi.Input<pulumi.Input<object>[] | undefined>;
}
export interface PushSelector {
    /** The Secret to push. */
    secret?: pulumi.Input<PushSelectorSecret | undefined>;
    /** Pushes a new value of this generator at each refresh. Operator engine only. */
    generatorRef?: pulumi.Input<GeneratorRef | undefined>;
}
export interface PushSelectorSecret {
    /** The Secret's name. */
    name?: pulumi.Input<string | undefined>;
    /** Secrets by their labels. Operator engine only. */
    selector?: pulumi.Input<LabelSelector | undefined>;
}
export interface PushTarget {
    /** The name or path in the manager. */
    key: pulumi.Input<string>;
    /** The one field of it to write. Its other fields stay. */
    property?: pulumi.Input<string | undefined>;
    /** In place of the PushSecret's `metadata`, for this entry. */
    metadata?: pulumi.Input<Record<string, unknown> | undefined>;
}
export interface PushEntry {
    /** What goes where. */
    match: pulumi.Input<PushMatch>;
    /** ESO's PushSecretMetadata, with the manager's own settings in `spec`. */
    metadata?: pulumi.Input<Record<string, unknown> | undefined>;
    /**
     * "ReverseUnicode" turns "_U002f_" in a key back into its character.
     * @default "None"
     */
    conversionStrategy?: pulumi.Input<"None" | "ReverseUnicode" | undefined>;
}
export interface PushMatch {
    /**
     * The key to push.
     * @default all, as one JSON object
     */
    secretKey?: pulumi.Input<string | undefined>;
    /** Where it is written. */
    remoteRef: pulumi.Input<PushRemoteRef>;
}
export interface PushRemoteRef {
    /** The name or path in the manager. */
    remoteKey: pulumi.Input<string>;
    /** The one field of it to write. Its other fields stay. */
    property?: pulumi.Input<string | undefined>;
}
export interface ClusterPushSecretSettings {
    /**
     * Chooses the namespaces with these labels. `{}` chooses all.
     * @example { matchLabels: { team: "shop" } }
     */
    namespaceSelector?: pulumi.Input<LabelSelector | undefined>;
    /** Chooses the namespaces that match any one of these. */
    namespaceSelectors?: pulumi.Input<pulumi.Input<LabelSelector>[] | undefined>;
    /** Chooses these by name. One that does not exist is passed over. */
    namespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
    /**
     * The name of ESO's object.
     * @default the resource's name
     */
    name?: pulumi.Input<string | undefined>;
    /** The Secret to push: the component that declares it, or its name. */
    secret?: pulumi.Input<string | undefined>;
    /** ESO's full form of `secret`. */
    selector?: pulumi.Input<PushSelector | undefined>;
    /**
     * Each key to push, and where it goes; or ESO's list of entries.
     * @example { password: { key: "apps/db", property: "password" } }
     */
    data?: pulumi.Input<Record<string, pulumi.Input<string | PushTarget>> | pulumi.Input<PushEntry>[] | undefined>;
    /**
     * Pushes everything to this one remote key. Each of `values` becomes a property, where the manager has them. A
     * `secret` replaces the whole value.
     */
    key?: pulumi.Input<string | undefined>;
    /**
     * The manager's own settings, as in the `spec` of ESO's PushSecretMetadata.
     * @example { tags: { team: "shop" } }
     */
    metadata?: pulumi.Input<Record<string, unknown> | undefined>;
    /**
     * "adopt" takes over a remote value that someone else wrote, and ESO's object of this name.
     * @default "fail"
     */
    onExisting?: pulumi.Input<"fail" | "adopt" | undefined>;
    /**
     * Takes over what another owner has claimed: a stack of this project, "project/stack",
     * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
     * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
     * release.
     */
    adoptFrom?: pulumi.Input<string | undefined>;
    /**
     * How often the operator compares. The direct engine does on every run.
     * @default "1h"
     */
    refreshInterval?: pulumi.Input<string | undefined>;
    /**
     * "IfNotExists" leaves a remote value as it is.
     * @default "Replace"
     */
    updatePolicy?: pulumi.Input<"Replace" | "IfNotExists" | undefined>;
    /**
     * "Delete" removes a remote value when its entry goes, and on `destroy`.
     * @default "None"
     */
    deletionPolicy?: pulumi.Input<"None" | "Delete" | undefined>;
    /** Adds keys, made with Go templates, that can be pushed. */
    template?: pulumi.Input<Template | undefined>;
    /** Pushes the keys that match a pattern, under ESO's own fields. Operator engine only. */
    dataTo?: pulumi.Input<pulumi.Input<object>[] | undefined>;
}
