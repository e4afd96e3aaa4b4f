import { type Filter, SecretsManager, type SecretValueEntry } from "@aws-sdk/client-secrets-manager";
import { type Bytes, fromText } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import { allPages, missingOn } from "../../net/sdk.js";
import { Fault, quote, unlessDenied } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { nameFilter, readAll, readerOfValues } from "../values.js";
import { bytesOf, NOT_FOUND, openSecret } from "./push.js";
import type { SecretMetadata } from "./push-rules.js";
import type { AwsConfig } from "./schema.js";
import { checkRegion, DELETED, Service, tagsAsJson } from "./service.js";

export async function secretsManagerReader(config: AwsConfig, context: StoreContext): Promise<Reader> {
  const service = new Service(config, context, "secretsmanager", (settings) => new SecretsManager(settings));
  await service.login.current();

  const whole = (
    { key, version, metadataPolicy }: RemoteRef,
    prefix = config.prefix ?? "",
  ): Promise<Bytes | undefined> => {
    const SecretId = prefix + key;
    checkRegion(SecretId, config);
    if (metadataPolicy === "Fetch") {
      return context.once(`tags ${SecretId}`, async () =>
        tagsAsJson((await service.call(key, (client, options) => client.describeSecret({ SecretId }, options))).Tags),
      );
    }
    const which = version?.startsWith("uuid/")
      ? { VersionId: version.slice(5) }
      : { VersionStage: version || "AWSCURRENT" };
    return context.once(JSON.stringify([SecretId, which]), () =>
      service
        .call(key, (client, options) => client.getSecretValue({ SecretId, ...which }, options))
        .then(bytesOf, missingOn(NOT_FOUND, DELETED)),
    );
  };

  const batch = (Filters: Filter[], matches: (name: string) => boolean): Promise<SecretValueEntry[]> =>
    allPages(async (NextToken) => {
      const page = await service.call("find", (client, options) =>
        client.batchGetSecretValue({ Filters, NextToken, MaxResults: 20 }, options),
      );
      // A secret that could not be read is only mentioned in the page, and must not pass for one that is gone.
      const nameOf = (id = ""): string => id.replace(/^arn:.*?:secret:(.*)-\w{6}$/, "$1");
      const failed = page.Errors?.find(
        ({ ErrorCode, SecretId }) => ErrorCode !== NOT_FOUND && matches(nameOf(SecretId)),
      );
      if (failed) {
        const cause = `reading ${quote(failed.SecretId ?? "")} failed with ${quote(failed.ErrorCode ?? "")}`;
        throw new Fault({ kind: "denied", cause, fix: "Allow it in the login's policy, or narrow the find" });
      }
      return [page.SecretValues?.filter(({ Name = "" }) => matches(Name)), page.NextToken];
    });

  const find = async (query: Find): Promise<Values> => {
    const matches = nameFilter(query);
    const filters: Filter[] = [
      ...Object.entries(query.tags ?? {}).flatMap(([key, value]): Filter[] => [
        { Key: "tag-key", Values: [key] },
        { Key: "tag-value", Values: [value] },
      ]),
      ...(query.path === undefined ? [] : [{ Key: "name" as const, Values: [query.path] }]),
    ];
    if (query.path !== undefined || !query.name)
      return new Map((await batch(filters, matches)).map((entry) => [fromText(entry.Name ?? ""), bytesOf(entry)]));
    const listed = await allPages(async (NextToken) => {
      const page = await service.call("find", (client, options) =>
        client.listSecrets({ Filters: filters.length > 0 ? filters : undefined, NextToken, MaxResults: 100 }, options),
      );
      return [page.SecretList?.map(({ Name = "" }) => Name), page.NextToken];
    });
    return readAll(listed.filter(matches), (key) => whole({ key }, ""));
  };

  return {
    ...readerOfValues((ref) => whole(ref)),
    open: (key, { metadata, isText }) =>
      openSecret(service, config, (config.prefix ?? "") + key, metadata as SecretMetadata, isText),
    isEmpty: () =>
      context.once("is empty", () =>
        service
          .call("find", (client, options) =>
            client.listSecrets({ MaxResults: 1, IncludePlannedDeletion: true }, options),
          )
          .then(({ SecretList = [], NextToken }) => SecretList.length === 0 && !NextToken, unlessDenied),
      ),
    find: (query) => context.once(`find ${JSON.stringify(query)}`, () => find(query)),
  };
}
