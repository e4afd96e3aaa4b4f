import * as z from "zod";
import { toJson } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import { text } from "../../schema/shapes.js";
import type { PushRules } from "../backend.js";
import { ownTags } from "../marks.js";

const shared = { tags: ownTags, description: text };

const secretMetadata = z
  .strictObject({ ...shared, secretPushFormat: z.enum(["binary", "string"]), kmsKeyId: text })
  .partial();

const parameterMetadata = z
  .strictObject({
    ...shared,
    secretType: z.enum(["String", "StringList", "SecureString"]),
    kmsKeyID: text,
    tier: z.strictObject({ type: z.enum(["Standard", "Advanced"]), policies: z.array(z.unknown()).optional() }),
    encodeAsDecoded: z.boolean(),
  })
  .partial();

export type SecretMetadata = z.output<typeof secretMetadata>;
export type ParameterMetadata = z.output<typeof parameterMetadata>;

export const SECRET_RULES: PushRules = { properties: "paths", holdsBinary: true, metadata: secretMetadata };

export const PARAMETER_RULES: PushRules = {
  properties: "none",
  metadata: parameterMetadata,
  // ESO's own defaults store a parameter unencrypted, and each value of a whole Secret in base64.
  defaultMetadata: { secretType: "SecureString", encodeAsDecoded: true },
  whole: (data, metadata) =>
    (metadata as ParameterMetadata | undefined)?.encodeAsDecoded
      ? undefined
      : toJson(new Dict([...data].map(([key, value]) => [key, btoa(value)]))),
};
