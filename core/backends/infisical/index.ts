import { type Bytes, toText } from "../../content/go/bytes.js";
import { operatorOnly } from "../../schema/errors.js";
import type { Backend, RemoteValue } from "../backend.js";
import { objectionToReferences } from "../writes.js";
import { type InfisicalConfig, LOGINS, schema } from "./schema.js";

const loginOf = (auth: InfisicalConfig["auth"]): string => LOGINS.find((name) => auth[name]) ?? "";

/** The server keeps one line feed at the end, and no other space around a value. */
function objectionTo(value: RemoteValue): string | undefined {
  const inner = toText(value as Bytes).replace(/\n$/, "");
  return inner === inner.trim() ? objectionToReferences(value) : "the manager would trim the space around it";
}

export const infisical = {
  schema,
  paceOf: () => ({ concurrency: 8, maxRetries: 6 }),
  placeOf: ({ secretsScope }) => `environmentSlug (${secretsScope.environmentSlug}) and secretsPath`,
  isAmbient: ({ auth }) => /^(aws|azure|gcp|kubernetes)/.test(loginOf(auth)),
  checkDirect({ auth }) {
    const login = loginOf(auth);
    if (/^(aws|azure|gcp|oci)/.test(login)) throw operatorOnly(`provider.infisical.auth.${login}`);
    // Whoever may write that Secret could have any file of this machine sent to the server.
    if (auth.kubernetesAuthCredentials?.serviceAccountTokenPath)
      throw operatorOnly("provider.infisical.auth.kubernetesAuthCredentials.serviceAccountTokenPath");
  },
  pushRules: () => ({ properties: "paths", escapesHtml: true, keepsNoMark: true, objectionTo }),
  connect: async (config, context) => (await import("./reader.js")).infisicalReader(config, context),
} satisfies Backend<InfisicalConfig>;
