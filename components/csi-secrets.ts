import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { invalid } from "../core/schema/errors.js";
import { onExisting, remoteRef, secretType } from "../core/schema/external-secret.js";
import { parse } from "../core/schema/parse.js";
import {
  because,
  dictionary,
  labels,
  namespaceName,
  objectName,
  refuse,
  secretKey,
  stringMap,
  text,
} from "../core/schema/shapes.js";
import { csiProviderOf } from "../core/sync/csi.js";
import { type Inputs, parseArgs } from "../runtime/inputs.js";
import { honourOptions } from "../runtime/options.js";
import { after, outputOf } from "../runtime/outputs.js";
import { reportAs } from "../runtime/report.js";
import type { Store } from "../runtime/store.js";
import { SecretSet, type SecretSetArgs } from "./secret-set.js";

const common = {
  type: secretType.optional(),
  labels: labels.optional(),
  /** Each key of the Secret, and the name of the object that fills it. */
  data: dictionary(secretKey, text).optional(),
};

const schema = z
  .strictObject({
    /** Of the class, the Secrets and the pods that mount the volume. */
    namespace: namespaceName,
    /** Of the SecretProviderClass and of the volume. @default the resource's name */
    name: namespaceName.optional(),
    /** Each file of the volume, and the remote key that fills it. */
    objects: dictionary(secretKey, z.union([text.transform((key) => ({ key })), remoteRef])),
    /** The Secrets that the engine writes, before any pod exists. */
    secrets: dictionary(
      objectName,
      z.strictObject({
        ...common,
        /** As an ExternalSecret's `tls`, with names of objects. */
        tls: z
          .strictObject({ certificate: text, chain: text, privateKey: text, pkcs12: text, password: text, ca: text })
          .partial()
          .optional(),
        onExisting: onExisting.optional(),
      }),
    ).optional(),
    /** The Secrets that the driver writes, once a pod mounts the volume. */
    secretObjects: dictionary(objectName, z.strictObject(common).required({ data: true })).optional(),
    /** Further parameters of the driver's provider, such as Azure's `clientID`. They win over ours. */
    parameters: stringMap.optional(),
    /** @default "/mnt/secrets" */
    mountPath: z
      .string()
      .startsWith("/", because("it is not an absolute path", 'Start it with "/"'))
      .default("/mnt/secrets"),
    /** The Secret that holds the provider's credentials, where it does not log in as the pod. */
    nodePublishSecret: objectName.optional(),
  })
  .superRefine(({ objects, secrets = {}, secretObjects = {} }, context) => {
    for (const name of Object.keys(secretObjects).filter((one) => Object.hasOwn(secrets, one))) {
      const cause = "it is in secrets too, and the driver and the engine would fight over it";
      refuse(context, ["secretObjects", name], cause, "Keep it in one of the two");
    }
    for (const [list, all] of Object.entries({ secrets, secretObjects })) {
      for (const [name, secret] of Object.entries<{ data?: object; tls?: object }>(all)) {
        const unknown = Object.values({ ...secret.tls, ...secret.data }).find(
          (object) => object && !Object.hasOwn(objects, String(object)),
        );
        if (!unknown) continue;
        const cause = `it names "${unknown}", which is not in objects`;
        refuse(context, [list, name], cause, "Add that object, or correct the name");
      }
    }
  });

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
    nodePublishSecretRef?: { name: string };
  };
}

/** A SecretProviderClass for the Secrets Store CSI driver, and its Secrets before any consumer starts. */
export class CsiSecrets extends pulumi.ComponentResource {
  /** For a pod's `volumes`. Resolves once the class exists. */
  readonly volume: pulumi.Output<CsiVolume>;
  /** For a container's `volumeMounts`. */
  readonly volumeMount: pulumi.Output<{ name: string; mountPath: string; readOnly: boolean }>;
  /** The Secrets that the engine writes. */
  readonly secrets: SecretSet;

  constructor(name: string, { store, ...form }: CsiSecretsArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:CsiSecrets", name, {}, opts);
    const label = `CsiSecrets "${name}"`;
    honourOptions(this, label, form, opts);
    const own = parseArgs(this, label, schema, form, (given) => ({
      ...given,
      name: given.name ?? parse(namespaceName, name, ["name"]),
    }));

    const provided = Promise.all([own.resolved, store.declared]).then(([given, declared]) =>
      reportAs(this, label, () => {
        if (given.value && Object.keys(given.value.objects).length === 0)
          throw invalid("it is empty", "Name at least one", "objects");
        const known = given.isKnown && declared.isKnown ? given.value : undefined;
        return (
          known && declared.value && csiProviderOf(declared.value, Object.entries(known.objects), known.parameters)
        );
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
