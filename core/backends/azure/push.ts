import type { SecretClient } from "@azure/keyvault-secrets";
import * as z from "zod";
import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { missingOn, Refusal } from "../../net/sdk.js";
import { Fault, operatorOnly, quote } from "../../schema/errors.js";
import { because, text } from "../../schema/shapes.js";
import type { PushRules, RemoteKey } from "../backend.js";
import { hasTags, MARK, ownTags } from "../marks.js";
import { parseAzureKey } from "./keys.js";

const metadata = z
  .strictObject({
    tags: ownTags,
    contentType: text,
    expirationDate: z.iso.datetime({ offset: true, ...because("it is not a time", 'Write "2030-01-31T00:00:00Z"') }),
  })
  .partial();

export const PUSH_RULES: PushRules = {
  properties: "none",
  metadata,
  check({ remoteRef }, engine) {
    if (parseAzureKey(remoteRef.remoteKey).type !== "secret" && engine === "direct") throw operatorOnly("key");
  },
};

type Call = <T>(send: (client: SecretClient, abortSignal: AbortSignal) => Promise<T>, verb?: string) => Promise<T>;

export async function openSecret(call: Call, key: string, given: unknown = {}): Promise<RemoteKey> {
  const { name } = parseAzureKey(key);
  const wanted = given as z.output<typeof metadata>;
  const found = await call((client, abortSignal) => client.getSecret(name, { abortSignal })).catch(
    missingOn("SecretNotFound"),
  );
  const was = found?.properties;
  const properties = {
    tags: { ...was?.tags, ...wanted.tags, ...MARK },
    contentType: wanted.contentType ?? was?.contentType,
    expiresOn: wanted.expirationDate ? new Date(wanted.expirationDate) : undefined,
  };
  const change = async (send: Parameters<Call>[0]): Promise<void> => {
    await call(send, "writing").catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.status !== 409) throw error;
      const cause = `${quote(name)} is deleted, and Key Vault keeps its name until it is purged`;
      throw new Fault({ kind: "conflict", cause, fix: "Recover or purge it, or push to another key" });
    });
  };
  return {
    value: found && fromText(found.value ?? ""),
    isMarked: hasTags(was?.tags, MARK),
    lacksMetadata:
      !hasTags(was?.tags, wanted.tags) ||
      properties.contentType !== was?.contentType ||
      (properties.expiresOn !== undefined && Number(properties.expiresOn) !== Number(was?.expiresOn)),
    mark: () =>
      change((client, abortSignal) =>
        client.updateSecretProperties(name, was?.version ?? "", { ...properties, abortSignal }),
      ),
    write: (value) =>
      change((client, abortSignal) =>
        client.setSecret(name, toText(value as Bytes), { ...properties, enabled: true, abortSignal }),
      ),
    remove: () => change((client, abortSignal) => client.beginDeleteSecret(name, { abortSignal })),
  };
}
