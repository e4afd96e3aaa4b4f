import * as z from "zod";
import type { Bytes } from "../../content/go/bytes.js";
import { toJson } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import { onFirstUse, text } from "../../schema/shapes.js";
import type { PushRules } from "../backend.js";
import { ownTags } from "../marks.js";
import { objectionToSize } from "../writes.js";

const shared = { tags: ownTags, description: text };

const secretMetadata = z
  .strictObject({ ...shared, secretPushFormat: z.enum(["binary", "string"]), kmsKeyId: text })
  .partial();

const parameterMetadata = onFirstUse(() =>
  z
    .strictObject({
      ...shared,
      secretType: z.enum(["String", "StringList", "SecureString"]),
      kmsKeyID: text,
      tier: z.strictObject({ type: z.enum(["Standard", "Advanced"]), policies: z.array(z.unknown()).optional() }),
      encodeAsDecoded: z.boolean(),
    })
    .partial(),
);

export type SecretMetadata = z.output<typeof secretMetadata>;
export type ParameterMetadata = z.output<typeof parameterMetadata>;

export const SECRET_RULES: PushRules = {
  properties: "paths",
  holdsBinary: true,
  hasPreconditions: true,
  hasIds: true,
  metadata: secretMetadata,
  objectionTo: (value) => objectionToSize(value, 65_536),
};

export const PARAMETER_RULES: PushRules = {
  properties: "none",
  metadata: parameterMetadata,
  // Without a tier, the account's default decides whether 4 KB is the limit.
  objectionTo: (value, metadata) =>
    objectionToSize(value, (metadata as ParameterMetadata | undefined)?.tier?.type === "Standard" ? 4096 : 8192) ??
    (/\{\{.*\}\}/.test(value as Bytes) ? 'a parameter may not hold "{{" and "}}"' : undefined),
  // ESO's own defaults store a parameter unencrypted, and each value of a whole Secret in base64.
  defaultMetadata: { secretType: "SecureString", encodeAsDecoded: true },
  whole: (data, metadata) =>
    (metadata as ParameterMetadata | undefined)?.encodeAsDecoded
      ? undefined
      : toJson(new Dict([...data].map(([key, value]) => [key, btoa(value)]))),
};
