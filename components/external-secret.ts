import * as pulumi from "@pulumi/pulumi";
import { secretDeclaration, toDeclaredSecret } from "../core/schema/declaration.js";
import type { ExternalSecretSettings } from "../runtime/args/secrets.js";
import type { SyncedSecret } from "../runtime/engine.js";
import { honourOptions } from "../runtime/options.js";
import { declareSecrets } from "../runtime/secrets.js";
import type { Store } from "../runtime/store.js";

export interface ExternalSecretArgs extends ExternalSecretSettings {
  /** Where the values are read, and with that, which engine syncs them. */
  store: Store;
}

/** One Kubernetes Secret whose values come from a secret manager. */
export class ExternalSecret extends pulumi.ComponentResource implements SyncedSecret {
  /** Resolves once the Secret exists, so whatever uses it waits for it. */
  readonly secretName: pulumi.Output<string>;
  /** The names of the keys that it writes, sorted. */
  readonly keys: pulumi.Output<string[]>;
  /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
  readonly revision: pulumi.Output<string>;

  constructor(name: string, args: ExternalSecretArgs, opts?: pulumi.ComponentResourceOptions) {
    // Not `args`: what is passed here reaches state.
    super("external-secrets:index:ExternalSecret", name, {}, opts);
    const label = `ExternalSecret "${name}"`;
    honourOptions(this, label, args, opts);
    const { store, ...form } = args;

    const synced = declareSecrets({
      parent: this,
      name,
      label,
      store,
      form,
      schema: secretDeclaration,
      toSecrets: (parsed, around) => [toDeclaredSecret(parsed, { ...around, defaultName: name })],
    }).one(() => 0);

    this.secretName = synced.secretName;
    this.keys = synced.keys;
    this.revision = synced.revision;
    this.registerOutputs({});
  }
}
