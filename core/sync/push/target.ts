// One key of one manager, and the entries of a push that go into it.

import { isDeepStrictEqual } from "node:util";
import type { PushOptions, PushRules, RemoteKey, RemoteValue } from "../../backends/backend.js";
import { hasTags, type Tags } from "../../backends/marks.js";
import { describe, type KubeObject } from "../../kube/objects.js";
import { invalid, listOf, quote, within } from "../../schema/errors.js";
import type { DeclaredPush, PushEntry } from "../../schema/push-secret.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Owner } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { isNewTo } from "../generated/push-marks.js";
import { namesKeptIn } from "../generated/remote.js";
import type { Identity } from "../run/identity.js";
import type { PushedEntry } from "../run/reconciler.js";
import type { Logins } from "../sources/logins.js";
import { openKey } from "./open.js";
import { isPusher, type Pusher, pushersOf, withoutPushers, withPusher } from "./owners.js";
import { fieldOfEntry, groupOf, identityOfPlace, metadataOf, placeOf, rulesOf } from "./rules.js";
import type { Source } from "./source.js";
import { holds, type Piece, partOf, pieceOf, withPiece } from "./values.js";

/** Who is pushing, and what it has pushed before. */
export interface Pushed {
  owner: Owner;
  /** Whether an earlier run of this owner pushed there. */
  includes(entry: PushedEntry): boolean;
  /** Whether one did so before values were tagged with their owners. */
  predatesTags(entry: PushedEntry): boolean;
  /** The owner's names in those runs. */
  names: string[];
}

function isOurPush(pusher: Pusher, { owner, names }: Pushed): boolean {
  if ([owner.stack, ...names].some((name) => isPusher(pusher, name))) return true;
  // An owner that has gained a name takes over what it wrote without one, under the declaration's own id.
  const id = owner.stack.startsWith(pusher.stack) ? owner.resource : "";
  return owner.inherits?.({ id, stack: pusher.stack, resource: owner.resource }) === true;
}

function withDefaultProperty(entry: PushEntry, { defaultProperty: property }: PushRules): PushEntry {
  const { match } = entry;
  if (!property || !match.secretKey || match.remoteRef.property) return entry;
  return { ...entry, match: { ...match, remoteRef: { ...match.remoteRef, property } } };
}

export class PushTarget {
  /** Undefined while the source is not known. */
  pieces?: Piece[];
  hasWritten = false;
  readonly entries: PushEntry[];
  private readonly rules: PushRules;
  private readonly place: string;
  private options: PushOptions = {};
  private source?: KubeObject;
  remote?: RemoteKey;

  constructor(
    private readonly push: DeclaredPush,
    readonly store: DeclaredStore,
    readonly key: string,
    entries: PushEntry[],
    readonly logins: Logins,
  ) {
    this.rules = rulesOf(store) as PushRules;
    this.place = placeOf(store, key, push.metadata.namespace);
    this.entries = entries.map((entry) => withDefaultProperty(entry, this.rules));
  }

  /** Whether the two would put different values in one property, if they were one key. */
  clashesWith({ pieces: theirs = [] }: PushTarget): boolean {
    const clash = (a: Piece, b: Piece): boolean =>
      (!a.property || !b.property || a.property === b.property) && !isDeepStrictEqual(a, b);
    return this.pieces?.some((ours) => theirs.some((one) => clash(ours, one))) === true;
  }

  isSameKeyAs(other: PushTarget): boolean {
    return this.place === other.place || (this.remote?.id !== undefined && this.remote.id === other.remote?.id);
  }

  get group(): string {
    return groupOf(this.store, this.key);
  }

  /** Whether one write can serve both. */
  goesWith(other: PushTarget): boolean {
    const settings = ({ options: { metadata, source } }: PushTarget): unknown[] => [
      metadata,
      this.rules.takesSourceMetadata && source,
    ];
    return (
      this.store === other.store && this.place === other.place && isDeepStrictEqual(settings(this), settings(other))
    );
  }

  get warning(): string | undefined {
    return this.remote?.warning;
  }

  get identities(): Identity[] {
    // A key that was absent, and that this run has not created, is none that an earlier run has pushed to.
    const id = this.remote?.id ?? (this.rules.hasIds && this.remote && !this.hasWritten ? "absent" : undefined);
    return this.entries.map(({ match }) =>
      identityOfPlace({ key: this.key, property: match.remoteRef.property }, this.store, id),
    );
  }

  /** Whether a reader of the key would get another value. */
  get changesValue(): boolean {
    return this.entries.some(({ match }, index) => {
      const piece = this.pieces?.[index];
      return !this.isLeft(match.remoteRef.property) && (!piece || !holds(this.remote?.value, piece));
    });
  }

  get isThere(): boolean {
    return this.remote?.id !== undefined;
  }

  get name(): string {
    return `${quote(this.key)} of ${describe(this.store)}`;
  }

  take(source: Source | undefined): void {
    const metadata = this.entries.map((entry) => metadataOf(entry, this.rules));
    const { data: _, secret, ...about } = source ?? {};
    this.source = secret;
    this.options = {
      metadata: metadata.findLast(Boolean),
      secretKey: this.entries[0]?.match.secretKey,
      source: source && about,
    };
    this.pieces =
      source &&
      this.entries.map((entry, index) =>
        within({ field: fieldOfEntry(entry) }, () => pieceOf(entry, source.data, this.rules, metadata[index])),
      );
  }

  async open(): Promise<void> {
    this.remote = await openKey(this.logins, this.store, this.push.metadata.namespace, this.key, this.options);
  }

  private entryAt(property: string | undefined): PushedEntry {
    return { store: describe(this.store), key: this.key, ...(property && { property }) };
  }

  private isLeft(property: string | undefined): boolean {
    return this.push.spec.updatePolicy === "IfNotExists" && partOf(this.remote?.value, property) !== undefined;
  }

  /** The entries that are ours, and that a delete may therefore take out. */
  pushed(pushed: Pushed): PushedEntry[] {
    return this.entries
      .map(({ match }) => this.entryAt(match.remoteRef.property))
      .filter((one) => !this.isLeft(one.property) || this.remote?.isMarked || pushed.includes(one));
  }

  /** Throws unless the value that the piece would replace is this push's to replace. */
  private checkReplaces({ match: { secretKey, remoteRef } }: PushEntry, pushed: Pushed): void {
    const [property, { value, ownerTags } = {} as Partial<RemoteKey>] = [remoteRef.property || undefined, this.remote];
    const what = property ? `${quote(property)} in ${this.name}` : this.name;
    if (namesKeptIn(value).some((name) => !property || name === property))
      throw conflict(`${what} has a value that generate.keepIn keeps there`, "Remove the push, or push to another key");
    if (this.push.onExisting === "adopt" || partOf(value, property) === undefined) return;
    const adopt = 'set onExisting to "adopt" to replace it';
    if (isNewTo(this.source, secretKey, { key: this.key, property }))
      throw conflict(
        `${what} has another value than the one that was just generated, as after a rebuilt cluster`,
        `To use the manager's value, give the Secret generate.keepIn ${quote(this.key)} in place of this push, and delete it and its backing Secret. Otherwise ${adopt}`,
        "onExisting",
      );
    const pushers = pushersOf(ownerTags, property);
    if (pushers.length === 0 || pushers.some((one) => isOurPush(one, pushed))) return;
    const cause = `${what} was pushed by ${listOf(pushers.map(({ stack }) => stack))}`;
    throw conflict(
      cause,
      `Push to another key, share a generated value with generate.keepIn, or ${adopt}`,
      "onExisting",
    );
  }

  /** The key's tags once this push has written. Another owner's value stays that owner's, also where ours is equal. */
  ownerTags(pushed: Pushed, tags = this.remote?.ownerTags): Tags | undefined {
    return this.entries.reduce((all, { match }, index) => {
      const [property, piece] = [match.remoteRef.property || undefined, this.pieces?.[index]];
      if (!all || this.isLeft(property)) return all;
      const isTaken = this.push.onExisting === "adopt" && !(piece && holds(this.remote?.value, piece));
      const leaves = (one: Pusher): boolean =>
        !isPusher(one, pushed.owner.stack) && (isTaken || isOurPush(one, pushed));
      const pushers = partOf(this.remote?.value, property) === undefined ? [] : pushersOf(all, property);
      // Owners that both pushed a value before there were tags share it.
      const isShared = pushed.predatesTags(this.entryAt(property));
      if (pushers.length > 0 && !pushers.some(leaves) && !isShared) return all;
      return withPusher(
        withoutPushers(
          all,
          property,
          (one) => leaves(one) || (pushers.length === 0 && !isPusher(one, pushed.owner.stack)),
        ),
        property,
        pushed.owner.stack,
      );
    }, tags);
  }

  /** Throws where someone else wrote the value. Gives what a write would change, by name; nothing where it is synced. */
  changes(pushed: Pushed): string[] {
    const { value, exists = value !== undefined, isMarked, lacksMetadata, isInOtherForm } = this.remote ?? {};
    const applying = this.entries
      .map((entry, index) => ({
        entry,
        property: entry.match.remoteRef.property || undefined,
        piece: this.pieces?.[index],
      }))
      .filter(({ property }) => !this.isLeft(property));
    const differing = applying.filter(({ piece }) => !piece || !holds(value, piece));
    // Where the manager keeps no mark, only a value that would be lost counts.
    const isForeign =
      isMarked === undefined
        ? differing.some(
            ({ property, piece }) =>
              piece && partOf(value, property) !== undefined && !pushed.includes(this.entryAt(property)),
          )
        : !isMarked && exists && applying.length > 0;
    if (isForeign && this.push.onExisting !== "adopt")
      throw conflict(
        `${this.name} ${value === undefined ? "has no value, but someone else made it" : "holds a value that someone else wrote"}`,
        'Set onExisting to "adopt" to take it over, or choose another key',
        "onExisting",
      );
    for (const { entry, piece } of differing) if (piece) this.checkReplaces(entry, pushed);
    const lacksOwner = differing.length === 0 && !hasTags(this.remote?.ownerTags, this.ownerTags(pushed));
    const names = differing.map(
      ({ property }) => `${partOf(value, property) === undefined ? "+" : "~"}${property ?? "its value"}`,
    );
    if (differing.some(({ piece }) => piece)) this.onto(value);
    const applies = value !== undefined && applying.length > 0;
    return [
      ...names,
      ...(applies && (isMarked === false || lacksMetadata || lacksOwner) ? ["its tags"] : []),
      ...(applies && isInOtherForm ? ["how it is stored"] : []),
    ];
  }

  /** The value with this push's pieces in it. Throws if the manager would refuse or alter that. */
  onto(value: RemoteValue | undefined): RemoteValue | undefined {
    const pieces = (this.pieces ?? []).filter((piece) => !this.isLeft(piece.property) && !holds(value, piece));
    const next = pieces.reduce((all: typeof value, piece) => withPiece(all, piece, this.rules), value);
    const objection = pieces.length > 0 && this.rules.objectionTo?.(next as RemoteValue, this.options.metadata);
    if (!objection) return next;
    const fix = "Change the value, or push it in another form with a template";
    throw invalid(`${this.name} cannot hold the value: ${objection}`, fix, fieldOfEntry(this.entries[0] as PushEntry));
  }

  describeChanges(pushed: Pushed): string | undefined {
    const changes = this.changes(pushed);
    return changes.length > 0 ? `${this.name}: ${listOf(changes, 40)}` : undefined;
  }
}
