import { randomUUID } from "node:crypto";
import type { SecretsManager, SecretValueEntry } from "@aws-sdk/client-secrets-manager";
import type { SSM } from "@aws-sdk/client-ssm";
import { type Bytes, fromBuffer, fromText, toBuffer, toText } from "../../content/go/bytes.js";
import { Raced } from "../../kube/refusals.js";
import { allPages, missingOn, Refusal } from "../../net/sdk.js";
import { digestOf } from "../../schema/digest.js";
import { Fault, invalid, quote, unlessDenied } from "../../schema/errors.js";
import { lazy } from "../../schema/lazy.js";
import type { RemoteKey } from "../backend.js";
import { hasTags, MARK, ownerTagsAmong, type Tags } from "../marks.js";
import { untilShown } from "../writes.js";
import type { ParameterMetadata, SecretMetadata } from "./push-rules.js";
import type { AwsConfig } from "./schema.js";
import { DELETED, type Service } from "./service.js";

type Tag = { Key?: string; Value?: string };

export const NOT_FOUND = "ResourceNotFoundException";
const DESCRIPTION = "secret 'managed-by:external-secrets'";

const asList = (tags: Record<string, string>): { Key: string; Value: string }[] =>
  Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));

function marksOf(
  list: Tag[] = [],
  wanted: Record<string, string> = {},
): Pick<RemoteKey, "isMarked" | "lacksMetadata" | "ownerTags"> {
  const tags = Object.fromEntries(list.map(({ Key = "", Value }) => [Key, Value]));
  return { isMarked: hasTags(tags, MARK), lacksMetadata: !hasTags(tags, wanted), ownerTags: ownerTagsAmong(tags) };
}

function writerOf<Client>(service: Service<Client>, name: string) {
  return <T>(send: (client: Client, options: { abortSignal: AbortSignal }) => Promise<T>): Promise<T> =>
    service.call(name, send, "writing").catch((error: unknown) => {
      const isTaken = error instanceof Refusal && /^(ResourceExists|ParameterAlreadyExists)/.test(error.code);
      throw isTaken ? new Raced(quote(name)) : error;
    });
}

/** AWS may give a key's ARN for its id or alias. */
const isOtherKey = (wanted: string | undefined, actual: string): boolean =>
  wanted !== undefined && !actual.endsWith(wanted) && !wanted.endsWith(actual);

export function bytesOf({ SecretString, SecretBinary }: SecretValueEntry): Bytes {
  if (SecretString !== undefined) return fromText(SecretString);
  if (SecretBinary) return fromBuffer(Buffer.from(SecretBinary));
  throw new Fault({ kind: "unavailable", cause: "the answer holds no value", fix: "Check the endpoint" });
}

export async function openSecret(
  service: Service<SecretsManager>,
  config: AwsConfig,
  SecretId: string,
  { tags, description, kmsKeyId, secretPushFormat }: SecretMetadata = {},
  isNewText = false,
): Promise<RemoteKey> {
  const readCurrent = () =>
    service
      .call(SecretId, (client, options) => client.getSecretValue({ SecretId }, options))
      .catch(missingOn(NOT_FOUND, DELETED));
  const found = await service
    .call(SecretId, (client, options) => client.describeSecret({ SecretId }, options))
    .catch(missingOn(NOT_FOUND));
  const current = found && !found.DeletedDate ? await readCurrent() : undefined;
  const change = writerOf(service, SecretId);
  const tagsWith = (owners?: Tags): Tag[] => asList({ ...tags, ...owners, ...MARK });
  const { isMarked, lacksMetadata: lacksTags, ownerTags } = marksOf(found?.Tags, tags);
  const lacksSettings =
    isOtherKey(kmsKeyId, found?.KmsKeyId ?? "alias/aws/secretsmanager") ||
    (description ?? found?.Description) !== found?.Description;
  const wasText = current?.SecretString !== undefined;
  // Whoever reads a secret as text would find none in a binary version.
  const isText = secretPushFormat ? secretPushFormat === "string" : current ? wasText : isNewText;
  const restore = async (): Promise<void> =>
    void (await change((client, options) => client.restoreSecret({ SecretId }, options)));
  return {
    value: current && bytesOf(current),
    exists: found !== undefined,
    id: found?.ARN,
    isWithheld: found?.DeletedDate !== undefined,
    isMarked,
    ownerTags,
    lacksMetadata: lacksTags || lacksSettings,
    isInOtherForm: current && isText !== wasText,
    async mark(owners) {
      if (found?.DeletedDate) await restore();
      if (!isMarked || lacksTags || !hasTags(ownerTags, owners))
        await change((client, options) => client.tagResource({ SecretId, Tags: tagsWith(owners) }, options));
      const settings = { SecretId, Description: description, KmsKeyId: kmsKeyId };
      if (lacksSettings) await change((client, options) => client.updateSecret(settings, options));
    },
    async write(value, owners) {
      const bytes = value as Bytes;
      if (isText && fromText(toText(bytes)) !== bytes)
        throw invalid("the value is not text", 'Set secretPushFormat to "binary"');
      // Its other properties and its format show only once it is back.
      if (found?.DeletedDate) return restore().then(() => Promise.reject(new Raced(quote(SecretId))));
      // AWS refuses another value under a token that it has seen. So a token that follows from the versions which we
      // saw is a precondition, and a lost answer makes no second version.
      const seen = Object.entries(found?.VersionIdsToStages ?? {}).sort();
      const version = {
        ...(isText ? { SecretString: toText(bytes) } : { SecretBinary: toBuffer(bytes) }),
        ClientRequestToken: found ? digestOf([found.ARN, seen], 40) : randomUUID(),
      };
      const created = {
        Name: SecretId,
        Tags: tagsWith(owners),
        Description: description ?? DESCRIPTION,
        KmsKeyId: kmsKeyId,
        ...version,
      };
      await change((client, options) =>
        found ? client.putSecretValue({ SecretId, ...version }, options) : client.createSecret(created, options),
      );
      await untilShown(SecretId, async () => ((await readCurrent()) ?? current)?.VersionId !== current?.VersionId);
    },
    async remove() {
      if (found?.DeletedDate) return;
      const RemoveReplicaRegions = found?.ReplicationStatus?.flatMap(({ Region }) => Region ?? []) ?? [];
      if (RemoveReplicaRegions.length > 0)
        await change((client, options) =>
          client.removeRegionsFromReplication({ SecretId, RemoveReplicaRegions }, options),
        );
      const { forceDeleteWithoutRecovery, recoveryWindowInDays } = config.secretsManager ?? {};
      const request = {
        SecretId,
        ForceDeleteWithoutRecovery: forceDeleteWithoutRecovery === true || undefined,
        RecoveryWindowInDays: Number(recoveryWindowInDays) || undefined,
      };
      await change((client, options) => client.deleteSecret(request, options));
    },
  };
}

export async function openParameter(
  service: Service<SSM>,
  Name: string,
  { tags, description, secretType, kmsKeyID, tier }: ParameterMetadata = {},
): Promise<RemoteKey> {
  const read = () =>
    service
      .call(Name, (client, options) => client.getParameter({ Name, WithDecryption: true }, options))
      .then(({ Parameter }) => Parameter, missingOn("ParameterNotFound"));
  const found = await read();
  const resource = { ResourceType: "Parameter", ResourceId: Name } as const;
  const listed =
    found && (await service.call(Name, (client, options) => client.listTagsForResource(resource, options)));
  const ParameterFilters = [{ Key: "Name", Option: "Equals", Values: [Name] }];
  // Only this listing gives a parameter's key, tier and description.
  const describe = lazy(async () => {
    const pages = allPages(async (NextToken) => {
      const request = { ParameterFilters, NextToken };
      const page = await service.call(Name, (client, options) => client.describeParameters(request, options));
      return [page.Parameters, page.NextToken];
    });
    const all = await pages.catch(unlessDenied);
    const unseen = `the KMS key, tier and description of ${quote(Name)} could not be compared or kept. Allow ssm:DescribeParameters`;
    if (!all) remote.warning = unseen;
    return all?.[0];
  });
  const change = writerOf(service, Name);
  const tagsWith = (owners?: Tags): ReturnType<typeof asList> => asList({ ...tags, ...owners, ...MARK });
  const Type = secretType ?? found?.Type ?? "String";
  const remote: RemoteKey = {
    value: found && fromText(found.Value ?? ""),
    ...marksOf(listed?.TagList, tags),
    mark: async (owners) =>
      void (await change((client, options) =>
        client.addTagsToResource({ ...resource, Tags: tagsWith(owners) }, options),
      )),
    async write(value, owners) {
      const was = found && (await describe());
      const request = {
        Name,
        Value: toText(value as Bytes),
        Type,
        KeyId: Type === "SecureString" ? (kmsKeyID ?? was?.KeyId) : undefined,
        Description: description ?? (found ? was?.Description : DESCRIPTION),
        Tier: tier?.type,
        Policies: tier?.policies && JSON.stringify(tier.policies),
        // AWS takes tags only with a new parameter.
        ...(found ? { Overwrite: true } : { Tags: tagsWith(owners) }),
      };
      const { Version = 0 } = await change((client, options) => client.putParameter(request, options));
      await untilShown(Name, async () => ((await read())?.Version ?? -1) >= Version);
    },
    remove: async () => void (await change((client, options) => client.deleteParameter({ Name }, options))),
  };
  const was = found && (kmsKeyID ?? description ?? tier) !== undefined ? await describe() : undefined;
  const lacksSettings =
    was &&
    ((Type === "SecureString" && isOtherKey(kmsKeyID, was.KeyId ?? "alias/aws/ssm")) ||
      (description ?? was.Description) !== was.Description ||
      (tier?.type === "Advanced" && was.Tier !== "Advanced"));
  remote.isInOtherForm = found && (Type !== found.Type || lacksSettings);
  return remote;
}
