// The schemas of ESO's objects, as far as the engines run them.
import * as z from "zod";
import { storeSpec } from "../backends/stores.js";
import { admittedSpec, externalSecretSpec } from "../schema/external-secret.js";
import { GENERATOR_API_VERSION } from "../schema/generator.js";
import { selectionFields } from "../schema/namespaces.js";
import { PUSH_API_VERSION, pushSecretSpec } from "../schema/push-secret.js";
import { annotations, duration, labels, namespaceName, objectName, onFirstUse, stringMap } from "../schema/shapes.js";

const marks = { labels: labels.optional(), annotations: annotations.optional() };
const metadata = z.object({ name: objectName, namespace: namespaceName.optional(), ...marks });

const esoObject = <S extends z.ZodType>(
  spec: S,
  versions = ["external-secrets.io/v1", "external-secrets.io/v1beta1"],
) => z.strictObject({ apiVersion: z.enum(versions), kind: z.string(), metadata, spec, status: z.unknown().optional() });

export const storeObject = onFirstUse(() => esoObject(storeSpec));
export const runnableObject = onFirstUse(() => esoObject(externalSecretSpec));
export const admittedObject = onFirstUse(() => esoObject(admittedSpec));
export const generatorObject = onFirstUse(() => esoObject(z.unknown().optional(), [GENERATOR_API_VERSION]));
export const pushObject = onFirstUse(() => esoObject(pushSecretSpec, [PUSH_API_VERSION]));

export const fanOutObject = onFirstUse(() =>
  esoObject(
    z.strictObject({
      ...selectionFields,
      externalSecretName: objectName.optional(),
      externalSecretMetadata: z.strictObject(marks).optional(),
      externalSecretSpec: admittedSpec,
      refreshTime: duration.optional(),
    }),
  ),
);

export const clusterPushObject = onFirstUse(() =>
  esoObject(
    z.strictObject({
      namespaceSelectors: selectionFields.namespaceSelectors,
      pushSecretName: objectName.optional(),
      pushSecretMetadata: z.strictObject(marks).optional(),
      pushSecretSpec,
      refreshTime: duration.optional(),
    }),
    [PUSH_API_VERSION],
  ),
);

export const dataObject = onFirstUse(() =>
  z.object({
    metadata,
    type: z.string().optional(),
    immutable: z.boolean().optional(),
    data: stringMap.optional(),
    stringData: stringMap.optional(),
  }),
);
