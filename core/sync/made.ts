// A made value exists nowhere but in its Secret. These are the rules for when it may be made anew, and when it may go.

import { type DataObject, describe, idOf, targetOf } from "../kube/objects.js";
import { digestOf } from "../schema/digest.js";
import { type Fault, invalid } from "../schema/errors.js";
import { type DeclaredSecret, generatorUses, merges } from "../schema/external-secret.js";
import { ageMs } from "../schema/shapes.js";
import { type Claim, type MadeEntry, publicKeysOf, readClaims, withClaims } from "./claims.js";
import { expectedKeys } from "./generators.js";
import { conflict } from "./ownership.js";

export type Made = NonNullable<Claim["made"]>;

const MOST_PAST_VERSIONS = 8;
const isNumber = (version: string): boolean => /^-?\d+$/.test(version);

export const RAISE = "raise generate.version to make a new one";

export const versionOf = ({ version = "1" }: DeclaredSecret): string => version;

/** A number must be higher than the last, and a text must be new. So to undo a rotation in the program makes no third value. */
function isNewVersion(version: string | undefined, last: Pick<Made, "version" | "past">): boolean {
  if (version === undefined || version === last.version || last.past?.includes(version)) return false;
  return !isNumber(version) || !isNumber(last.version) || BigInt(version) > BigInt(last.version);
}

/** When `rotateAfter` has the values made anew. */
export const rotatesAt = ({ rotation }: Pick<DeclaredSecret, "rotation">, { since }: Pick<Made, "since">): number =>
  (since ?? Infinity) + (ageMs(rotation?.rotateAfter ?? "") ?? Infinity);

/** Whether the declaration asks for new values, by its version or by their age. */
export const isRaised = (
  secret: Pick<DeclaredSecret, "version" | "rotation">,
  last: Pick<Made, "version" | "past" | "since">,
): boolean => isNewVersion(secret.version, last) || rotatesAt(secret, last) <= (secret.rotation?.now ?? 0);

/** The version that the values will have, given the one that they had. */
export function nextVersion(secret: DeclaredSecret, last: Made | undefined): Pick<Made, "version" | "past"> {
  if (last && !isNewVersion(secret.version, last)) return { version: last.version, past: last.past };
  const all = last ? [...(last.past ?? []), last.version] : [];
  const version = versionOf(secret);
  return { version, past: [version, ...all].every(isNumber) || !last ? undefined : all.slice(-MOST_PAST_VERSIONS) };
}

export const nothingToRotate = (): Fault =>
  invalid("keepPrevious and rotateAfter are for a value that is kept, such as a password", "Remove them", "generate");

/** For a declaration whose generators ESO runs. */
export function refuseRotation({ rotation }: DeclaredSecret): void {
  if (!rotation) return;
  const field = rotation.keepPrevious ? "generate.keepPrevious" : "generate.rotateAfter";
  const fix = "Remove it, or have a run with a cluster make the value: see docs/guides/generators.md";
  throw invalid("ESO makes this value, and can neither keep the last one nor tell its age", fix, field);
}

export const memberOf = ({ member, resource }: DeclaredSecret): string => digestOf(member ?? resource, 8);

/** A token can be asked for again. */
export const keptEntriesOf = ({ made }: Pick<Claim, "made">): MadeEntry[] =>
  made?.entries?.filter(({ spec, unused }) => !spec && !unused) ?? [];

/** The keys whose values cannot be had again. */
export function madeKeysOf(claim: Claim): string[] {
  const keys = publicKeysOf(claim);
  const entries = keptEntriesOf(claim);
  return entries.some(({ partial }) => partial)
    ? keys
    : keys.filter((key) => entries.some(({ at }) => Object.values(at).includes(key)));
}

export const lostValue = (what: string): Fault =>
  conflict(
    `${what} is gone, and with it a made value that something may still depend on`,
    `Restore it, or ${RAISE}`,
    "generate",
  );

const claimsWithValues = (secret: DataObject | undefined): Claim[] =>
  readClaims(secret).claims.filter((claim) => keptEntriesOf(claim).length > 0);

/** The Secret that a declaration had under another name, with its own claim alone. Undefined where that holds no made value. */
export function formerHolder(former: DataObject | undefined, { keys }: { keys?: string[] }): DataObject | undefined {
  const own = claimsWithValues(former).find(
    (claim) => !claim.merge || madeKeysOf(claim).some((key) => keys?.includes(key)),
  );
  return former && own && { ...former, metadata: withClaims(former.metadata, { claims: [own] }, former.data) };
}

/** Which of the two Secrets the made values are to be taken from. Throws where either choice would lose one. */
export function holderOfValues(
  secret: DeclaredSecret,
  live: DataObject | undefined,
  former: DataObject | undefined,
): DataObject | undefined {
  const [before] = claimsWithValues(former);
  if (!before?.made || !former) return live;
  const keys = madeKeysOf(before);
  const now = claimsWithValues(live).find(
    (claim) => !merges(secret) || madeKeysOf(claim).some((key) => keys.includes(key)),
  );
  if (!now?.made || (now.id === before.id && isRaised(before.made, now.made))) return former;
  const isCopied = keys.every((key) => live?.data?.[key] === former.data?.[key]);
  if (isCopied || isRaised(secret, before.made) || (now.id === before.id && isRaised(now.made, before.made)))
    return live;
  const cause = `${describe(targetOf(secret))} holds a made value already, and Secret "${idOf(former.metadata)}", its name until now, holds another`;
  throw conflict(cause, `Choose another name, delete the Secret whose value is not needed, or ${RAISE}`, "name");
}

/** Throws where ESO, if it were given this declaration, would make anew a value that is to be kept. */
export function checkKeptByEso(secret: DeclaredSecret, live: DataObject | undefined, isKept: boolean): void {
  if (generatorUses(secret.spec).length === 0) return;
  refuseRotation(secret);
  const isOwn = (claim: Claim): boolean =>
    !merges(secret) ||
    claim.resource === secret.resource ||
    expectedKeys(secret).some((key) => claim.keys?.includes(key));
  for (const claim of readClaims(live).claims.filter(isOwn)) {
    const { made, externalSecret } = claim;
    if (!made || isRaised(secret, made)) continue;
    if (!externalSecret && keptEntriesOf(claim).length > 0) {
      const cause = "with a store or a refresh interval in this declaration, ESO would run it and make its value anew";
      throw conflict(cause, `Declare those apart and merge the two, use the direct engine, or ${RAISE}`, "generate");
    }
    if (externalSecret && isKept && made.version !== versionOf(secret))
      throw conflict(
        `ESO would make a third value, as the Secret has that of version ${made.version}`,
        `Set it to ${made.version} again, or higher`,
        "generate.version",
      );
  }
}
