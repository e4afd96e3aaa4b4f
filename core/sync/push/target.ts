// One key of one manager, and the entries of a push that go into it.

import { isDeepStrictEqual } from "node:util";
import type { PushOptions, PushRules, RemoteKey, RemoteValue } from "../../backends/backend.js";
import { describe } from "../../kube/objects.js";
import { asFault, Fault, invalid, listOf, quote, within } from "../../schema/errors.js";
import type { DeclaredPush, PushEntry } from "../../schema/push-secret.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Logins } from "../direct/logins.js";
import { conflict } from "../ownership.js";
import type { PushedEntry } from "../reconciler.js";
import { fieldOfEntry, groupOf, metadataOf, placeOf, rulesOf } from "./rules.js";
import type { Source } from "./source.js";
import { holds, type Piece, partOf, pieceOf, withPiece } from "./values.js";

/** Whether an earlier run of this stack pushed there. */
export type WasPushed = (entry: PushedEntry) => boolean;

export async function openKey(
  logins: Logins,
  store: DeclaredStore,
  namespace: string,
  key: string,
  options: PushOptions = {},
): Promise<RemoteKey> {
  const reader = await logins.reader(store, namespace).catch((error: unknown) => {
    throw new Fault({ ...asFault(error).details, field: store.resource });
  });
  return (reader.open as NonNullable<typeof reader.open>)(key, options);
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

  get isThere(): boolean {
    return this.remote?.id !== undefined;
  }

  get name(): string {
    return `${quote(this.key)} of ${describe(this.store)}`;
  }

  take(source: Source | undefined): void {
    const metadata = this.entries.map((entry) => metadataOf(entry, this.rules));
    const { data: _, ...about } = source ?? {};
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
  pushed(wasPushed: WasPushed): PushedEntry[] {
    return this.entries
      .map(({ match }) => this.entryAt(match.remoteRef.property))
      .filter((one) => !this.isLeft(one.property) || this.remote?.isMarked || wasPushed(one));
  }

  /** Throws where someone else wrote the value. Gives what a write would change, by name; nothing where it is synced. */
  changes(wasPushed: WasPushed): string[] {
    const { value, exists = value !== undefined, isMarked, lacksMetadata, isInOtherForm } = this.remote ?? {};
    const applying = this.entries
      .map(({ match }, index) => ({ property: match.remoteRef.property || undefined, piece: this.pieces?.[index] }))
      .filter(({ property }) => !this.isLeft(property));
    const differing = applying.filter(({ piece }) => !piece || !holds(value, piece));
    // Where the manager keeps no mark, only a value that would be lost counts.
    const isForeign =
      isMarked === undefined
        ? differing.some(
            ({ property, piece }) =>
              piece && partOf(value, property) !== undefined && !wasPushed(this.entryAt(property)),
          )
        : !isMarked && exists && applying.length > 0;
    if (isForeign && this.push.onExisting !== "adopt")
      throw conflict(
        `${this.name} ${value === undefined ? "has no value, but someone else made it" : "holds a value that someone else wrote"}`,
        'Set onExisting to "adopt" to take it over, or choose another key',
        "onExisting",
      );
    const names = differing.map(
      ({ property }) => `${partOf(value, property) === undefined ? "+" : "~"}${property ?? "its value"}`,
    );
    if (differing.some(({ piece }) => piece)) this.onto(value);
    const applies = value !== undefined && applying.length > 0;
    return [
      ...names,
      ...(applies && (isMarked === false || lacksMetadata) ? ["its tags"] : []),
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

  describeChanges(wasPushed: WasPushed): string | undefined {
    const changes = this.changes(wasPushed);
    return changes.length > 0 ? `${this.name}: ${listOf(changes, 40)}` : undefined;
  }
}
