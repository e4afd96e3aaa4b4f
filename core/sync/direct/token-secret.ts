// The token Secret: the fields of tokens that a template has put inside a longer text. With them the Secret can follow
// its other sources between renewals. It is only a cache, as a token that is missing here is asked for again.

import * as z from "zod";
import type { Values } from "../../content/keys.js";
import { type Objects, retryRaces } from "../../kube/api.js";
import { type DataObject, describe, type ObjectRef } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { lazy } from "../../schema/lazy.js";
import { type Claim, readClaims } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { besideSecret } from "../generated/backing.js";

const TYPE = "pulumi-external-secrets/tokens";
const fields = lazy(() => z.array(z.tuple([z.string(), z.string()])));

/** The fields of each token, by the id that its claim has in `storedAs`. */
export type Tokens = ReadonlyMap<string, Values>;

export const tokenSecretOf = (target: ObjectRef): ObjectRef => besideSecret(target, "tokens");

/** A Secret with one source is rendered again only when that gives a new token. */
export const hasSeveralSources = ({ spec: { data = [], dataFrom = [], target } }: DeclaredSecret): boolean =>
  data.length + dataFrom.length > 1 ||
  (target?.template?.templateFrom ?? []).some(({ configMap, secret }) => configMap ?? secret);

export const storedTokenIds = (claims: readonly Claim[]): string[] =>
  claims.flatMap(({ made }) => made?.entries?.flatMap(({ storedAs }) => storedAs ?? []) ?? []);

export async function readTokens(api: Objects, target: ObjectRef): Promise<Tokens> {
  const { data = {} } = (await api.get<DataObject>(tokenSecretOf(target))) ?? {};
  return new Map(
    Object.entries(data).flatMap(([id, text]) => {
      const { data: pairs } = fields().safeParse(jsonOf(Buffer.from(text, "base64")));
      return pairs ? [[id, new Map(pairs)]] : [];
    }),
  );
}

/** Call it after the target is written or deleted. It adds `tokens`, and removes those that no claim names any more. */
export function storeTokens(api: Objects, target: ObjectRef, tokens: Tokens = new Map()): Promise<void> {
  const ref = tokenSecretOf(target);
  const added = [...tokens].map(([id, values]) => [id, Buffer.from(JSON.stringify([...values])).toString("base64")]);
  return retryRaces(async () => {
    const live = await api.get<DataObject>(ref);
    if (live && live.type !== TYPE) {
      if (tokens.size === 0) return;
      throw conflict(`${describe(ref)} is to hold its tokens, and is not ours`, "Rename one of the two", "name");
    }
    // Read second, so that it names each token that another writer has stored by now.
    const owner = await api.get<DataObject>(target);
    const named = storedTokenIds(readClaims(owner).claims);
    const kept = [...Object.entries(live?.data ?? {}), ...added].filter(([id = ""]) => named.includes(id));
    const uid = owner?.metadata.uid ?? "";
    // One whose owner was replaced is created anew, as Kubernetes may be about to delete it.
    // A restore from a backup leaves one with no owner. It is updated, as a schedule's job may not delete.
    const ownedBy = live?.metadata.ownerReferences?.[0]?.uid ?? uid;
    const staying = kept.length > 0 && ownedBy === uid ? live : undefined;
    if (live && !staying) await api.remove(ref, live);
    if (kept.length === 0) return;
    const ownerReferences = [{ apiVersion: "v1", kind: "Secret", name: target.name, uid }];
    const metadata = { ...staying?.metadata, name: ref.name, namespace: ref.namespace, ownerReferences };
    const next = { apiVersion: "v1", kind: "Secret", type: TYPE, metadata, data: Object.fromEntries(kept) };
    await (staying ? api.replace(ref, next) : api.create(ref, next));
  });
}
