// What `VaultRole` takes.

import * as z from "zod";
import { accountFields } from "../../schema/account.js";
import { because, duration, httpUrl, text } from "../../schema/shapes.js";

/** Nothing that a policy would read as a wildcard or a template. */
const folder = z
  .string()
  .regex(
    /^\/?\w[\w.@-]*(\/\w[\w.@-]*)*\/?$/,
    because("it is not a folder's path", 'Write it as "teams/shop", with no wildcard'),
  )
  .transform((path) => path.replace(/^\/|\/$/g, ""));

export const vaultRoleSettings = z.strictObject({
  server: httpUrl.meta({ description: "Vault's address.", example: '"https://vault.example.com:8200"' }),
  ca: text.optional().meta({ description: "The authority of Vault's certificate, in PEM." }),
  vaultNamespace: text.optional().meta({ description: "A namespace of Vault Enterprise or OpenBao." }),
  name: z
    .string()
    .regex(/^[a-z\d]([\w.-]*[a-z\d])?$/, because("it is not a role's name", "Use small letters, digits, '-' and '_'"))
    .refine((name) => name === name.toLowerCase(), because("Vault would spell it in small letters", "Do so here"))
    .optional()
    .meta({ description: "The name of the role and of its policy.", default: "the resource's name" }),
  mountPath: folder.default("kubernetes").meta({ description: "Where the Kubernetes auth method is mounted." }),
  ...accountFields,
  path: folder.default("secret").meta({ description: "Where the KV engine is mounted." }),
  version: z.enum(["v1", "v2"]).default("v2").meta({ description: "The KV engine's version." }),
  prefixes: z
    .array(folder)
    .min(1)
    .meta({ description: "The folders whose keys may be read and listed.", example: '["teams/shop"]' }),
  ttl: duration.optional().meta({
    description: "How long the token of a login lasts.",
    default: "that of the auth method",
    example: '"15m"',
  }),
  audience: text
    .optional()
    .meta({ description: "The audience that the service account's token must have.", default: "any" }),
  write: z
    .boolean()
    .optional()
    .meta({ description: "Also lets a PushSecret write and delete those keys.", default: "false" }),
});

/** Apart from the rest, which would otherwise become secret with it. */
export const vaultRoleLogin = z.strictObject({
  token: text.optional().meta({
    description: "Manages the role and the policy, and is kept in state as a Pulumi secret.",
    default: "$VAULT_TOKEN, if $VAULT_ADDR is `server`",
    isSecret: true,
  }),
});

export type WantedRole = z.output<typeof vaultRoleSettings> & { name: string };
