// A Secret with generated values records which of them each push has carried. So a rotation knows whether the last one
// was finished, and a push whether its value has ever been in the manager.

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { type Objects, retryRaces } from "../../kube/api.js";
import { type DataObject, idOf, type KubeObject, refOf } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import type { PushedPlace } from "../../schema/push-secret.js";
import { without } from "../../schema/shapes.js";
import { type Claim, isOurs, keptEntriesOf, type Owner, readClaims } from "../claims/claims.js";
import type { Recorded } from "../run/reconciler.js";

export const PUSH_MARKS = "pulumi-external-secrets/pushed";

/** By place: when the newest value that was pushed there was generated, and the ids of the pushes. */
const marks = z.record(z.string(), z.object({ since: z.number(), by: z.array(z.string()) }));
type Marks = z.output<typeof marks>;

export const pushMarksOf = (secret: KubeObject | undefined): Marks =>
  marks.safeParse(jsonOf(secret?.metadata.annotations?.[PUSH_MARKS] ?? "")).data ?? {};

export const markOf = ({ key, property }: PushedPlace): string => (property ? `${key}#${property}` : key);

/** Whether the key holds a first value, or a part of one, that has never been pushed to the place. */
export function isNewTo(secret: KubeObject | undefined, secretKey: string | undefined, place: PushedPlace): boolean {
  const { claims } = readClaims(secret);
  const owner = claims.find(({ keys }) => keys?.includes(secretKey ?? ""));
  const isFirst = (owner ? [owner] : claims).flatMap(keptEntriesOf).some((entry) => entry.isFirst);
  return isFirst && !Object.hasOwn(pushMarksOf(secret), markOf(place));
}

/** Those whose generated values are stored. */
export const storingClaims = (secret: KubeObject | undefined): Claim[] =>
  readClaims(secret).claims.filter((claim) => keptEntriesOf(claim).some(({ name }) => name !== undefined));

/** The "namespace/name" of the Secret, if a push of it is to leave marks. Only its own owner writes to a Secret. */
export const markedSecret = (secret: KubeObject | undefined, owner: Owner): string | undefined =>
  secret && storingClaims(secret).some((claim) => isOurs(owner, claim)) ? idOf(secret.metadata) : undefined;

/** The marks once the push with this id has carried what `secret` holds to these places, and to no other. */
function withPush(all: Marks, pushId: string, places: PushedPlace[], secret?: KubeObject): Marks {
  const since = Math.max(0, ...storingClaims(secret).map(({ made }) => made?.since ?? 0));
  const own = places.map(markOf);
  const entries = [...new Set([...Object.keys(all), ...own])].flatMap((place) => {
    const mark = all[place] ?? { since, by: [] };
    const others = mark.by.filter((id) => id !== pushId);
    if (!own.includes(place)) return others.length > 0 ? [[place, { ...mark, by: others }]] : [];
    return [[place, mark.since < since ? { since, by: [pushId] } : { ...mark, by: [...others, pushId].sort() }]];
  });
  return Object.fromEntries(entries);
}

export const isUnmarked = (secret: KubeObject | undefined, places: PushedPlace[], owner: Owner): boolean =>
  markedSecret(secret, owner) !== undefined &&
  !isDeepStrictEqual(withPush(pushMarksOf(secret), owner.id, places, secret), pushMarksOf(secret));

export function editMarks(api: Objects, secretId: string, edit: (all: Marks) => Marks): Promise<void> {
  const ref = refOf("Secret", secretId);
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
export async function unmark(api: Objects, { marked }: Recorded, pushId: string): Promise<void> {
  if (marked !== undefined) await editMarks(api, marked, (all) => withPush(all, pushId, []));
}

/** Call it once the manager has what `secret` held when it was read. */
export async function markPushed(
  api: Objects,
  secret: KubeObject | undefined,
  owner: Owner,
  now: Recorded,
  before?: Recorded,
): Promise<void> {
  const { marked, pushed = [] } = now;
  if (before && before.marked !== marked) await unmark(api, before, owner.id);
  if (marked && isUnmarked(secret, pushed, owner))
    await editMarks(api, marked, (all) => withPush(all, owner.id, pushed, secret));
}

/** For a host without state, which knows all the places that the Secret is still pushed to. */
export async function endPushMarks(api: Objects, secret: KubeObject, staying: PushedPlace[]): Promise<void> {
  const kept = (all: Marks): Marks =>
    Object.fromEntries(Object.entries(all).filter(([place]) => staying.map(markOf).includes(place)));
  if (!isDeepStrictEqual(kept(pushMarksOf(secret)), pushMarksOf(secret)))
    await editMarks(api, idOf(secret.metadata), kept);
}
