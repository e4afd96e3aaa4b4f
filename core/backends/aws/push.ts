import { randomUUID } from "node:crypto";
import type { SecretsManager, SecretValueEntry } from "@aws-sdk/client-secrets-manager";
import type { SSM } from "@aws-sdk/client-ssm";
import { type Bytes, fromBuffer, fromText, toBuffer, toText } from "../../content/go/bytes.js";
import { Raced } from "../../kube/refusals.js";
import { missingOn, Refusal } from "../../net/sdk.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { RemoteKey } from "../backend.js";
import { hasTags, MARK } from "../marks.js";
import type { ParameterMetadata, SecretMetadata } from "./push-rules.js";
import type { AwsConfig } from "./schema.js";
import type { Service } from "./service.js";

type Tag = { Key?: string; Value?: string };

export const NOT_FOUND = "ResourceNotFoundException";
const DESCRIPTION = "secret 'managed-by:external-secrets'";

const asList = (tags: Record<string, string>): { Key: string; Value: string }[] =>
  Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));

function marksOf(list: Tag[] = [], wanted: Record<string, string> = {}): Pick<RemoteKey, "isMarked" | "lacksMetadata"> {
  const tags = Object.fromEntries(list.map(({ Key = "", Value }) => [Key, Value]));
  return { isMarked: hasTags(tags, MARK), lacksMetadata: !hasTags(tags, wanted) };
}

function writerOf<Client>(service: Service<Client>, name: string) {
  return (send: (client: Client, options: { abortSignal: AbortSignal }) => Promise<unknown>): Promise<void> =>
    service.call(name, send, "writing").then(
      () => undefined,
      (error: unknown) => {
        const isTaken = error instanceof Refusal && /^(ResourceExists|ParameterAlreadyExists)/.test(error.code);
        throw isTaken ? new Raced(quote(name)) : error;
      },
    );
}

export function bytesOf({ SecretString, SecretBinary }: SecretValueEntry): Bytes {
  if (SecretString !== undefined) return fromText(SecretString);
  if (SecretBinary) return fromBuffer(Buffer.from(SecretBinary));
  throw new Fault({ kind: "unavailable", cause: "the answer holds no value", fix: "Check the endpoint" });
}

export async function openSecret(
  service: Service<SecretsManager>,
  config: AwsConfig,
  SecretId: string,
  { tags, description = DESCRIPTION, kmsKeyId, secretPushFormat }: SecretMetadata = {},
): Promise<RemoteKey> {
  const found = await service
    .call(SecretId, (client, options) => client.describeSecret({ SecretId }, options))
    .catch(missingOn(NOT_FOUND));
  const current =
    found && !found.DeletedDate
      ? await service
          .call(SecretId, (client, options) => client.getSecretValue({ SecretId }, options))
          .catch(missingOn(NOT_FOUND))
      : undefined;
  const [change, Tags] = [writerOf(service, SecretId), asList({ ...tags, ...MARK })];
  const mark = (): Promise<void> => change((client, options) => client.tagResource({ SecretId, Tags }, options));
  const marks = marksOf(found?.Tags, tags);
  return {
    value: current && bytesOf(current),
    id: found?.ARN,
    ...marks,
    mark,
    async write(value) {
      if (found?.DeletedDate) {
        const cause = `${quote(SecretId)} is scheduled for deletion`;
        throw new Fault({ kind: "conflict", cause, fix: "Restore it, or push to another key" });
      }
      // Whoever reads a secret as text would find none in a binary version.
      const isText = secretPushFormat ? secretPushFormat === "string" : current?.SecretString !== undefined;
      const bytes = value as Bytes;
      if (isText && fromText(toText(bytes)) !== bytes)
        throw invalid("the value is not text", 'Set secretPushFormat to "binary"');
      // One token for all tries, so that a lost answer makes no second version.
      const version = {
        ...(isText ? { SecretString: toText(bytes) } : { SecretBinary: toBuffer(bytes) }),
        ClientRequestToken: randomUUID(),
      };
      if (found && !current && !marks.isMarked) await mark();
      const created = { Name: SecretId, Tags, Description: description, KmsKeyId: kmsKeyId, ...version };
      await change((client, options) =>
        found ? client.putSecretValue({ SecretId, ...version }, options) : client.createSecret(created, options),
      );
    },
    remove() {
      const { forceDeleteWithoutRecovery, recoveryWindowInDays } = config.secretsManager ?? {};
      const request = {
        SecretId,
        ForceDeleteWithoutRecovery: forceDeleteWithoutRecovery === true || undefined,
        RecoveryWindowInDays: Number(recoveryWindowInDays) || undefined,
      };
      return change((client, options) => client.deleteSecret(request, options));
    },
  };
}

export async function openParameter(
  service: Service<SSM>,
  Name: string,
  { tags, description = DESCRIPTION, secretType, kmsKeyID, tier }: ParameterMetadata = {},
): Promise<RemoteKey> {
  const found = await service
    .call(Name, (client, options) => client.getParameter({ Name, WithDecryption: true }, options))
    .then(({ Parameter }) => Parameter, missingOn("ParameterNotFound"));
  const resource = { ResourceType: "Parameter", ResourceId: Name } as const;
  const listed =
    found && (await service.call(Name, (client, options) => client.listTagsForResource(resource, options)));
  const [change, Tags] = [writerOf(service, Name), asList({ ...tags, ...MARK })];
  return {
    value: found && fromText(found.Value ?? ""),
    ...marksOf(listed?.TagList, tags),
    mark: () => change((client, options) => client.addTagsToResource({ ...resource, Tags }, options)),
    write(value) {
      const request = {
        Name,
        Value: toText(value as Bytes),
        Type: secretType ?? found?.Type ?? "String",
        KeyId: kmsKeyID,
        Description: description,
        Tier: tier?.type,
        Policies: tier?.policies && JSON.stringify(tier.policies),
        // AWS takes tags only with a new parameter.
        ...(found ? { Overwrite: true } : { Tags }),
      };
      return change((client, options) => client.putParameter(request, options));
    },
    remove: () => change((client, options) => client.deleteParameter({ Name }, options)),
  };
}
