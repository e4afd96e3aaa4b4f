// A Secret with generated values records which of them each push has carried. So a rotation knows whether the last one
// was finished, and a push whether its value has ever been in the manager.

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { type Objects, retryRaces } from "../../kube/api.js";
import { type DataObject, idOf, type KubeObject, type ObjectRef, refOf } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import type { PushedPlace } from "../../schema/push-secret.js";
import { without } from "../../schema/shapes.js";
import { type Claim, isOurs, keptEntriesOf, type Owner, readClaims } from "../claims.js";
import type { Recorded } from "../reconciler.js";

export const PUSH_MARKS = "pulumi-external-secrets/pushed";

const marks = z.record(z.string(), z.number());

/** By place: when the newest value that has been pushed there was generated. */
export const pushMarksOf = (secret: KubeObject | undefined): Record<string, number> =>
  marks.safeParse(jsonOf(secret?.metadata.annotations?.[PUSH_MARKS] ?? "")).data ?? {};

export const markOf = ({ key, property }: PushedPlace): string => (property ? `${key}#${property}` : key);

/** Whether the key holds a first value, or a part of one, that has never been pushed to the place. */
export function isNewTo(secret: KubeObject | undefined, secretKey: string | undefined, place: PushedPlace): boolean {
  const { claims } = readClaims(secret);
  const owner = claims.find(({ keys }) => keys?.includes(secretKey ?? ""));
  const isFirst = (owner ? [owner] : claims).flatMap(keptEntriesOf).some((entry) => entry.isFirst);
  return isFirst && !(markOf(place) in pushMarksOf(secret));
}

const generatingClaims = (secret: KubeObject | undefined): Claim[] =>
  readClaims(secret).claims.filter((claim) => keptEntriesOf(claim).some(({ name }) => name !== undefined));

/** The "namespace/name" of the Secret, if a push of it is to leave marks. Only its own owner writes to a Secret. */
export const markedSecret = (secret: KubeObject | undefined, owner: Owner): string | undefined =>
  secret && generatingClaims(secret).some((claim) => isOurs(owner, claim)) ? idOf(secret.metadata) : undefined;

const newestIn = (secret: KubeObject | undefined): number =>
  Math.max(...generatingClaims(secret).map(({ made }) => made?.since ?? 0));

const placesBehind = (secret: KubeObject | undefined, places: PushedPlace[]): string[] =>
  places.map(markOf).filter((place) => (pushMarksOf(secret)[place] ?? -1) < newestIn(secret));

export const isUnmarked = (secret: KubeObject | undefined, places: PushedPlace[], owner: Owner): boolean =>
  markedSecret(secret, owner) !== undefined && placesBehind(secret, places).length > 0;

function editMarks(
  api: Objects,
  ref: ObjectRef,
  edit: (marks: Record<string, number>) => Record<string, number>,
): Promise<void> {
  return retryRaces(async () => {
    const live = await api.get<DataObject>(ref);
    const next = edit(pushMarksOf(live));
    if (!live || isDeepStrictEqual(next, pushMarksOf(live))) return;
    const others = without(live.metadata.annotations, [PUSH_MARKS]);
    const annotations = Object.keys(next).length > 0 ? { ...others, [PUSH_MARKS]: JSON.stringify(next) } : others;
    await api.replace(ref, { ...live, metadata: { ...live.metadata, annotations } });
  });
}

/** A push that has ended must not hold the Secret's next rotations back. */
export async function unmark(api: Objects, secretId: string | undefined, ended: string[]): Promise<void> {
  if (secretId === undefined || ended.length === 0) return;
  await editMarks(api, refOf("Secret", secretId), (all) =>
    Object.fromEntries(Object.entries(all).filter(([place]) => !ended.includes(place))),
  );
}

/** Call it once the manager has what `secret` held when it was read. */
export async function markPushed(
  api: Objects,
  secret: KubeObject | undefined,
  { marked, pushed = [] }: Recorded,
  before?: Recorded,
): Promise<void> {
  const staying = before?.marked === marked ? pushed.map(markOf) : [];
  await unmark(
    api,
    before?.marked,
    (before?.pushed ?? []).map(markOf).filter((place) => !staying.includes(place)),
  );
  const behind = placesBehind(secret, pushed).map((place) => [place, newestIn(secret)]);
  if (marked && behind.length > 0)
    await editMarks(api, refOf("Secret", marked), (all) => ({ ...all, ...Object.fromEntries(behind) }));
}
