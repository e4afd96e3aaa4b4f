import * as pulumi from "@pulumi/pulumi";
import { secretSettings, toSecret } from "../core/forms/secrets.js";
import type { ExternalSecretSettings } from "../runtime/args/secrets.js";
import { declareSecrets, type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
import { withLazy } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";

export interface ExternalSecretArgs extends ExternalSecretSettings {
  /** Where the values are read, and with that, which engine syncs them. */
  store?: Store;
  /** In place of `store`, where all values are generated. */
  engine?: Engine;
}

/** One Kubernetes Secret whose values come from a secret manager, or from a generator. */
export class ExternalSecret extends pulumi.ComponentResource implements SyncedSecret {
  /** Resolves once the Secret exists, so whatever uses it waits for it. */
  declare readonly secretName: pulumi.Output<string>;
  /** The names of the keys that it writes, sorted. */
  declare readonly keys: pulumi.Output<string[]>;
  /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
  declare readonly revision: pulumi.Output<string>;
  /** The Secret's namespace, once it exists. */
  declare readonly namespace: pulumi.Output<string>;
  /** The Secret's name and namespace, as a Kubernetes resource gives them. */
  declare readonly metadata: pulumi.Output<{
    /** The Secret's name. */
    name: string;
    /** Its namespace. */
    namespace: string;
  }>;
  /** Its name, keys and revision in one. It resolves only once the Secret is synced. */
  declare readonly status: pulumi.Output<SecretStatus>;

  constructor(name: string, args: ExternalSecretArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:ExternalSecret", name, {}, opts);
    const label = beginComponent(this, "ExternalSecret", name, args, opts);
    const { store, engine, ...form } = args;

    const synced = declareSecrets({
      parent: this,
      name,
      label,
      store,
      engine,
      form,
      schema: secretSettings,
      toSecrets: (parsed, context) => [toSecret(parsed, { ...context, defaultName: name })],
    }).one(() => 0);

    withLazy(this, {
      secretName: () => synced.secretName,
      keys: () => synced.keys,
      revision: () => synced.revision,
      namespace: () => synced.namespace,
      metadata: () => pulumi.output({ name: this.secretName, namespace: this.namespace }),
      status: () => pulumi.output({ secretName: this.secretName, keys: this.keys, revision: this.revision }),
    });
    this.registerOutputs({});
  }
}
