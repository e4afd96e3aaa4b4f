import type { v1 } from "@google-cloud/secret-manager";
import * as z from "zod";
import { type Bytes, fromBuffer, toBuffer } from "../../content/go/bytes.js";
import { Raced } from "../../kube/refusals.js";
import { missingOn, Refusal } from "../../net/sdk.js";
import { invalid, quote } from "../../schema/errors.js";
import { stringMap, text } from "../../schema/shapes.js";
import type { PushRules, RemoteKey } from "../backend.js";
import { hasTags, MARK, ownTags } from "../marks.js";

export type Client = InstanceType<typeof v1.SecretManagerServiceClient>;
type Call = <T>(send: (client: Client) => Promise<T>, verb?: string) => Promise<T>;

/** The gate retries, and we follow the pages. */
export const ONCE = { retry: null, autoPaginate: false };

const metadata = z
  .strictObject({
    labels: ownTags,
    annotations: stringMap,
    mergePolicy: z.enum(["Merge"]),
    replicationLocation: text,
    cmekKeyName: text,
  })
  .partial();

export function checkId(key: string): void {
  if (!/^[\w-]{1,255}$/.test(key))
    throw invalid(`${quote(key)} is not a secret's id`, "Use letters, digits, '-' and '_'");
}

export const PUSH_RULES: PushRules = {
  properties: "paths",
  holdsBinary: true,
  metadata,
  check: ({ remoteRef }) => checkId(remoteRef.remoteKey),
  isUnguarded: ({ remoteRef }) => Boolean(remoteRef.property),
};

export async function openSecret(
  call: Call,
  parent: string,
  secretId: string,
  given: unknown = {},
): Promise<RemoteKey> {
  const name = `${parent}/secrets/${secretId}`;
  const wanted = given as z.output<typeof metadata>;
  const [found] = (await call((client) => client.getSecret({ name }, ONCE)).catch(missingOn("NOT_FOUND"))) ?? [];
  const latest =
    found &&
    (await call((client) => client.accessSecretVersion({ name: `${name}/versions/latest` }, ONCE)).catch(
      missingOn("NOT_FOUND"),
    ));
  const change = async (send: (client: Client) => Promise<unknown>): Promise<void> => {
    await call(send, "writing").catch((error: unknown) => {
      throw error instanceof Refusal && error.status === 409 ? new Raced(quote(secretId)) : error;
    });
  };
  const labelled = {
    labels: { ...found?.labels, ...wanted.labels, ...MARK },
    annotations: { ...found?.annotations, ...wanted.annotations },
  };
  const isMarked = hasTags(found?.labels, MARK);
  const mark = (): Promise<void> =>
    change((client) =>
      client.updateSecret(
        { secret: { name, etag: found?.etag, ...labelled }, updateMask: { paths: ["labels", "annotations"] } },
        ONCE,
      ),
    );
  const create = (): Promise<void> => {
    const { replicationLocation: location, cmekKeyName: kmsKeyName } = wanted;
    const key = kmsKeyName ? { customerManagedEncryption: { kmsKeyName } } : {};
    const replication = location ? { userManaged: { replicas: [{ location, ...key }] } } : { automatic: key };
    const secret = { ...labelled, ...(parent.includes("/locations/") ? key : { replication }) };
    return change((client) => client.createSecret({ parent, secretId, secret }, ONCE));
  };
  return {
    value: latest && fromBuffer(Buffer.from(latest[0].payload?.data ?? "")),
    isMarked,
    lacksMetadata: !hasTags(found?.labels, wanted.labels) || !hasTags(found?.annotations, wanted.annotations),
    mark,
    async write(value) {
      if (!found) await create();
      else if (!latest && !isMarked) await mark();
      const payload = { data: toBuffer(value as Bytes) };
      await change((client) => client.addSecretVersion({ parent: name, payload }, ONCE));
    },
    remove: () => change((client) => client.deleteSecret({ name, etag: found?.etag }, ONCE)),
  };
}
