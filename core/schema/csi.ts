// What `CsiSecrets` takes.
import * as z from "zod";
import { onExisting, remoteRef, secretType } from "./external-secret.js";
import {
  because,
  dictionary,
  labels,
  namespaceName,
  objectName,
  onFirstUse,
  refuse,
  secretKey,
  stringMap,
  text,
} from "./shapes.js";

const common = {
  type: secretType.optional().meta({ description: "The Secret's type.", default: '"Opaque"' }),
  labels: labels.optional().meta({ description: "Labels of the Secret." }),
  data: dictionary(secretKey, text)
    .optional()
    .meta({ description: "Each key of the Secret, and the name of the object that fills it." }),
};

export const csiSettings = onFirstUse(() =>
  z
    .strictObject({
      namespace: namespaceName.meta({
        description: "The namespace of the class, the Secrets and the pods that mount the volume.",
      }),
      name: namespaceName.optional().meta({
        description: "The name of the SecretProviderClass and of the volume.",
        default: "the resource's name",
      }),
      objects: dictionary(secretKey, z.union([text.transform((key) => ({ key })), remoteRef])).meta({
        description: "Each file of the volume, and the remote key that fills it.",
      }),
      secrets: dictionary(
        objectName,
        z
          .strictObject({
            ...common,
            tls: z
              .strictObject({
                certificate: text.meta({ description: "The object that holds the PEM certificate." }),
                chain: text.meta({ description: "The object that holds the intermediate certificates." }),
                privateKey: text.meta({ description: "The object that holds the PEM key." }),
                pkcs12: text.meta({
                  description: "The object that holds a PKCS#12 archive, in place of the PEM parts.",
                }),
                password: text.meta({ description: "The object that holds the archive's password." }),
                ca: text.meta({ description: "The object to write to `ca.crt`." }),
              })
              .partial()
              .optional()
              .meta({ description: "As an ExternalSecret's `tls`, with names of objects." }),
            onExisting: onExisting.optional().meta({
              description: "What to do with a Secret that exists and is not ours, as on an ExternalSecret.",
              default: '"fail"',
            }),
          })
          .meta({ title: "CsiSecret" }),
      )
        .optional()
        .meta({ description: "The Secrets that the engine writes, before any pod exists." }),
      secretObjects: dictionary(
        objectName,
        z.strictObject(common).required({ data: true }).meta({ title: "CsiSecretObject" }),
      )
        .optional()
        .meta({ description: "The Secrets that the driver writes, once a pod mounts the volume." }),
      parameters: stringMap.optional().meta({
        description: "Further parameters of the driver's provider, such as Azure's `clientID`. They win over ours.",
      }),
      mountPath: z
        .string()
        .startsWith("/", because("it is not an absolute path", 'Start it with "/"'))
        .default("/mnt/secrets")
        .meta({ description: "Where the volume appears in the container." }),
      nodePublishSecret: objectName.optional().meta({
        description: "The Secret that holds the provider's credentials, where it does not log in as the pod.",
      }),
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
    }),
);
