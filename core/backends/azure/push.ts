import type { SecretClient, SecretProperties } from "@azure/keyvault-secrets";
import * as z from "zod";
import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { Raced } from "../../kube/refusals.js";
import { missingOn, Refusal } from "../../net/sdk.js";
import { Fault, operatorOnly, quote } from "../../schema/errors.js";
import { because, onFirstUse, text } from "../../schema/shapes.js";
import type { PushRules, RemoteKey } from "../backend.js";
import { hasTags, MARK, ownerTagsAmong, ownTags, type Tags } from "../marks.js";
import { objectionToSize, untilShown } from "../writes.js";
import { parseAzureKey } from "./keys.js";

const secondsOf = (time: string): number => Math.floor(Date.parse(time) / 1000);

const metadata = onFirstUse(() =>
  z
    .strictObject({
      tags: ownTags,
      contentType: text,
      expirationDate: z.iso
        .datetime({ offset: true, ...because("it is not a time", 'Write "2030-01-31T00:00:00Z"') })
        .refine(
          (time) => secondsOf(time) >>> 0 === secondsOf(time),
          because("it is out of range", "Give one before 2106"),
        ),
    })
    .partial(),
);

/** Key Vault gives no value of a version that is disabled. */
export class Disabled extends Fault {}

export const PUSH_RULES: PushRules = {
  properties: "none",
  metadata,
  objectionTo: (value) => objectionToSize(value, 25_600, true),
  check({ remoteRef }, engine) {
    if (parseAzureKey(remoteRef.remoteKey).type !== "secret" && engine === "direct") throw operatorOnly("key");
  },
};

type Send = <T>(send: (client: SecretClient, abortSignal: AbortSignal) => Promise<T>, verb?: "writing") => Promise<T>;

async function latestVersion(client: SecretClient, name: string, abortSignal: AbortSignal): Promise<SecretProperties> {
  const all: SecretProperties[] = [];
  for await (const one of client.listPropertiesOfSecretVersions(name, { abortSignal })) all.push(one);
  return all.reduce((a, b) => (Number(b.createdOn) >= Number(a.createdOn) ? b : a));
}

export async function openSecret(call: Send, key: string, given: unknown = {}): Promise<RemoteKey> {
  const { name } = parseAzureKey(key);
  const wanted = given as z.output<typeof metadata>;
  const read = () =>
    call((client, abortSignal) => client.getSecret(name, { abortSignal })).catch(missingOn("SecretNotFound"));
  const found = await read().catch(async (error: unknown) => {
    if (!(error instanceof Disabled)) throw error;
    return { value: undefined, properties: await call((client, signal) => latestVersion(client, name, signal)) };
  });
  const was = found?.properties;
  const properties = {
    tags: { ...was?.tags, ...wanted.tags, ...MARK },
    contentType: wanted.contentType ?? was?.contentType,
    expiresOn: wanted.expirationDate ? new Date(secondsOf(wanted.expirationDate) * 1000) : undefined,
  };
  const withTags = (owners?: Tags): typeof properties => ({ ...properties, tags: { ...properties.tags, ...owners } });

  /** Key Vault keeps the name of a deleted secret until it is purged. One of ours is brought back. */
  const recover = async (): Promise<never> => {
    const deleted = await call((client, abortSignal) => client.getDeletedSecret(name, { abortSignal })).catch(
      () => undefined,
    );
    if (!hasTags(deleted?.properties.tags, MARK)) {
      const cause = `${quote(name)} is deleted, and Key Vault keeps its name until it is purged`;
      throw new Fault({ kind: "conflict", cause, fix: "Recover or purge it, or push to another key" });
    }
    await call((client, abortSignal) => client.beginRecoverDeletedSecret(name, { abortSignal }), "writing");
    await untilShown(name, () => read().then(Boolean, (error: unknown) => error instanceof Disabled));
    throw new Raced(quote(name));
  };
  const change = async (send: Parameters<Send>[0]): Promise<void> => {
    await call(send, "writing").catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.status !== 409) throw error;
      return recover();
    });
  };
  return {
    value: found && was?.enabled !== false ? fromText(found.value ?? "") : undefined,
    exists: found !== undefined,
    isWithheld: was?.enabled === false,
    isMarked: hasTags(was?.tags, MARK),
    ownerTags: ownerTagsAmong(was?.tags),
    lacksMetadata:
      !hasTags(was?.tags, wanted.tags) ||
      properties.contentType !== was?.contentType ||
      (properties.expiresOn !== undefined && Number(properties.expiresOn) !== Number(was?.expiresOn)),
    mark: (owners) =>
      change((client, abortSignal) =>
        client.updateSecretProperties(name, was?.version ?? "", { ...withTags(owners), abortSignal }),
      ),
    write: (value, owners) =>
      change((client, abortSignal) =>
        client.setSecret(name, toText(value as Bytes), { ...withTags(owners), enabled: true, abortSignal }),
      ),
    remove: () => change((client, abortSignal) => client.beginDeleteSecret(name, { abortSignal })),
  };
}
