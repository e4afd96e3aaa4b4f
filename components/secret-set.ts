import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { invalid } from "../spec/errors.js";
import { type DeclaredSecret, targetName } from "../spec/external-secret.js";
import { lazy } from "../spec/lazy.js";
import { setDeclaration, toDeclaredSecrets } from "../spec/secret-set.js";
import type { SyncedSecret } from "./engine.js";
import { type Inputs, reportAs } from "./inputs.js";
import { type DeclaredSecrets, declareSecrets, type SecretStatus, type WithStores } from "./secrets.js";
import type { Store } from "./store.js";

export interface SecretSetArgs extends Inputs<WithStores<z.input<typeof setDeclaration>>> {
  /** Where the values are read, and with that, which engine syncs them. */
  store: Store;
}

function indexIn(secrets: DeclaredSecret[], name: string, namespace: string | undefined): number {
  const isMeant = (secret: DeclaredSecret): boolean =>
    targetName(secret) === name && (namespace ?? secret.metadata.namespace) === secret.metadata.namespace;
  const index = secrets.findIndex(isMeant);
  if (index < 0)
    throw invalid(`it has no Secret "${name}"${namespace ? ` in "${namespace}"` : ""}`, "Correct the call to secret()");
  if (index !== secrets.findLastIndex(isMeant))
    throw invalid(`Secret "${name}" is in several namespaces`, "Pass one to secret()");
  return index;
}

/** Many Secrets, or one Secret in many namespaces, synced as one fast unit. */
export class SecretSet extends pulumi.ComponentResource {
  private readonly label: string;
  private readonly declared: DeclaredSecrets;
  private readonly everything = lazy(() => this.declared.all());

  constructor(name: string, args: SecretSetArgs, opts?: pulumi.ComponentResourceOptions) {
    // Not `args`: what is passed here reaches state.
    super("external-secrets:index:SecretSet", name, {}, opts);
    const { store, ...form } = args;

    this.label = `SecretSet "${name}"`;
    this.declared = declareSecrets({
      parent: this,
      name,
      label: this.label,
      store,
      form,
      schema: setDeclaration,
      toSecrets: toDeclaredSecrets,
      isSet: true,
    });
    this.registerOutputs({});
  }

  /** Every Secret by "namespace/name". At preview it is unknown if any one changes; `secret()` is not. */
  get secrets(): pulumi.Output<Record<string, SecretStatus>> {
    return this.everything();
  }

  /** One Secret's outputs. The namespace is needed only where the name is in several. */
  secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret {
    const wanted = pulumi.all([name, namespace]);
    return this.declared.one((secrets) =>
      wanted.apply((place) => reportAs(this, this.label, () => indexIn(secrets, ...place))),
    );
  }
}
