import * as pulumi from "@pulumi/pulumi";
import { csiProviderOf, csiWarningsOf } from "../core/forms/csi.js";
import { csiSettings } from "../core/schema/csi.js";
import { invalid } from "../core/schema/errors.js";
import { parse } from "../core/schema/parse.js";
import { namespaceName } from "../core/schema/shapes.js";
import type { CsiSettings } from "../runtime/args/others.js";
import type { Store } from "../runtime/declarations/store.js";
import { reportAs, warnAs } from "../runtime/inputs/messages.js";
import { after, outputOf } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import { SecretSet, type SecretSetArgs } from "./secret-set.js";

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
export class CsiSecrets extends pulumi.ComponentResource {
  /** For a pod's `volumes`. Resolves once the class exists. */
  readonly volume: pulumi.Output<CsiVolume>;
  /** For a container's `volumeMounts`. */
  readonly volumeMount: pulumi.Output<CsiVolumeMount>;
  /** The Secrets that the engine writes. */
  readonly secrets: SecretSet;

  constructor(name: string, { store, ...form }: CsiSecretsArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:CsiSecrets", name, {}, opts);
    const label = beginComponent(this, "CsiSecrets", name, form, opts);
    const own = parseArgs(this, label, csiSettings, form, (given) => ({
      ...given,
      name: given.name ?? parse(namespaceName, name, ["name"]),
    }));

    const provided = Promise.all([own.resolved, store.declared]).then(([given, declared]) =>
      reportAs(this, label, () => {
        if (given.value && Object.keys(given.value.objects).length === 0)
          throw invalid("it is empty", "Name at least one", "objects");
        const known = given.isKnown && declared.isKnown ? given.value : undefined;
        if (!known || !declared.value) return undefined;
        const asked = [declared.value, Object.entries(known.objects), known.parameters] as const;
        const provider = csiProviderOf(...asked);
        warnAs(this, label, csiWarningsOf(...asked));
        return provider;
      }),
    );
    const checked = provided.then((): pulumi.Resource[] => []);
    const body = pulumi.all([own.get((given) => given), outputOf(provided)]).apply(([given, provider]) => {
      const secretObjects = Object.entries(given.secretObjects ?? {}).map(
        ([secretName, { type = "Opaque", labels, data }]) => ({
          secretName,
          type,
          labels,
          data: Object.entries(data).map(([key, objectName]) => ({ key, objectName })),
        }),
      );
      return {
        metadata: { name: given.name, namespace: given.namespace },
        spec: { ...provider, ...(secretObjects.length > 0 && { secretObjects }) },
      };
    });
    const providerClass = store.engine.driver.addObject({
      parent: this,
      name: `${name}-class`,
      apiVersion: "secrets-store.csi.x-k8s.io/v1",
      kind: "SecretProviderClass",
      fields: ["spec"],
      body,
      dependsOn: checked,
    });

    const afterClass = checked.then((): pulumi.Resource[] => [providerClass]);
    const members = own.get(({ objects, secrets = {} }) => {
      const remotes = (names?: Record<string, string | undefined>): object | undefined =>
        names && Object.fromEntries(Object.entries(names).map(([key, object]) => [key, object && objects[object]]));
      return Object.fromEntries(
        Object.entries(secrets).map(([key, secret]) => [
          key,
          { ...secret, data: remotes(secret.data), tls: remotes(secret.tls) },
        ]),
      );
    });
    this.secrets = new SecretSet(
      name,
      { store, namespace: form.namespace, secrets: members as SecretSetArgs["secrets"] },
      // While the Secrets' delete waits, Pulumi keeps what they depend on.
      { parent: this, dependsOn: afterClass },
    );

    const volume = own.get(
      ({ name, nodePublishSecret }): CsiVolume => ({
        name,
        csi: {
          driver: "secrets-store.csi.k8s.io",
          readOnly: true,
          volumeAttributes: { secretProviderClass: name },
          ...(nodePublishSecret && { nodePublishSecretRef: { name: nodePublishSecret } }),
        },
      }),
    );
    this.volume = after([providerClass], volume);
    this.volumeMount = own.get(({ name, mountPath }) => ({ name, mountPath, readOnly: true }));
    this.registerOutputs({});
  }
}
