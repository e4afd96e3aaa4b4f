import type { v1 } from "@google-cloud/secret-manager";
import * as z from "zod";
import { type Bytes, fromBuffer, toBuffer } from "../../content/go/bytes.js";
import { Raced } from "../../kube/refusals.js";
import { missingOn, Refusal } from "../../net/sdk.js";
import { invalid, quote } from "../../schema/errors.js";
import { onFirstUse, stringMap, text } from "../../schema/shapes.js";
import type { PushRules, RemoteKey } from "../backend.js";
import { hasTags, MARK, ownerTagsAmong, ownTags, type Tags } from "../marks.js";
import { objectionToSize, untilShown } from "../writes.js";

export type Client = InstanceType<typeof v1.SecretManagerServiceClient>;
/** Each has a quota of its own. */
export type Use = "access" | "metadata" | "write";
type Send = <T>(use: Use, send: (client: Client) => Promise<T>) => Promise<T>;

/** The gate retries, and we follow the pages. */
export const ONCE = { retry: null, autoPaginate: false };

const metadata = onFirstUse(() =>
  z
    .strictObject({
      labels: ownTags,
      annotations: stringMap,
      mergePolicy: z.enum(["Merge"]),
      replicationLocation: text,
      cmekKeyName: text,
    })
    .partial(),
);

export function checkId(key: string): void {
  if (!/^[\w-]{1,255}$/.test(key))
    throw invalid(`${quote(key)} is not a secret's id`, "Use letters, digits, '-' and '_'");
}

export const PUSH_RULES: PushRules = {
  properties: "paths",
  holdsBinary: true,
  hasIds: true,
  metadata,
  objectionTo: (value) => objectionToSize(value, 65_536),
  check: ({ remoteRef }) => checkId(remoteRef.remoteKey),
  isUnguarded: ({ remoteRef }) => Boolean(remoteRef.property),
};

const numberOf = (version: { name?: string | null } | undefined): number =>
  Number(version?.name?.split("/").at(-1) ?? 0);

export async function openSecret(
  call: Send,
  parent: string,
  secretId: string,
  given: unknown = {},
): Promise<RemoteKey> {
  const name = `${parent}/secrets/${secretId}`;
  const wanted = given as z.output<typeof metadata>;
  const [found] =
    (await call("metadata", (client) => client.getSecret({ name }, ONCE)).catch(missingOn("NOT_FOUND"))) ?? [];
  let isWithheld = false;
  // The second code is for a version that is disabled or destroyed.
  const readLatest = () =>
    call("access", (client) => client.accessSecretVersion({ name: `${name}/versions/latest` }, ONCE)).then(
      ([version]) => version,
      (error: unknown) => {
        isWithheld = error instanceof Refusal && error.code === "FAILED_PRECONDITION";
        return missingOn("NOT_FOUND", "FAILED_PRECONDITION")(error);
      },
    );
  const latest = found && (await readLatest());
  const change = <T>(send: (client: Client) => Promise<T>): Promise<T> =>
    call("write", send).catch((error: unknown) => {
      // A stale etag is a 400 with this code.
      const isRaced = error instanceof Refusal && (error.status === 409 || error.code === "FAILED_PRECONDITION");
      throw isRaced ? new Raced(quote(secretId)) : error;
    });
  // A label cannot hold an owner's name.
  const labelled = (owners?: Tags): { labels: Tags; annotations: Tags } => ({
    labels: { ...found?.labels, ...wanted.labels, ...MARK },
    annotations: { ...found?.annotations, ...wanted.annotations, ...owners },
  });
  const create = (owners?: Tags): Promise<unknown> => {
    const { replicationLocation: location, cmekKeyName: kmsKeyName } = wanted;
    const key = kmsKeyName ? { customerManagedEncryption: { kmsKeyName } } : {};
    const replication = location ? { userManaged: { replicas: [{ location, ...key }] } } : { automatic: key };
    const secret = { ...labelled(owners), ...(parent.includes("/locations/") ? key : { replication }) };
    return change((client) => client.createSecret({ parent, secretId, secret }, ONCE));
  };
  return {
    value: latest && fromBuffer(Buffer.from(latest.payload?.data ?? "")),
    exists: found !== undefined,
    id: found?.name ?? undefined,
    isWithheld,
    isMarked: hasTags(found?.labels, MARK),
    ownerTags: ownerTagsAmong(found?.annotations),
    lacksMetadata: !hasTags(found?.labels, wanted.labels) || !hasTags(found?.annotations, wanted.annotations),
    async mark(owners) {
      const secret = { name, etag: found?.etag, ...labelled(owners) };
      await change((client) => client.updateSecret({ secret, updateMask: { paths: ["labels", "annotations"] } }, ONCE));
    },
    async write(value, owners) {
      if (!found) await create(owners);
      const payload = { data: toBuffer(value as Bytes) };
      const [added] = await change((client) => client.addSecretVersion({ parent: name, payload }, ONCE));
      await untilShown(secretId, async () => numberOf(await readLatest()) >= numberOf(added));
    },
    remove: async () => void (await change((client) => client.deleteSecret({ name, etag: found?.etag }, ONCE))),
  };
}
