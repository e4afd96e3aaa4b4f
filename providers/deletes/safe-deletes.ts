// Makes a dynamic provider whose deletes wait for proof, and never come before the resource's replacement.

import { isDeepStrictEqual } from "node:util";
import type { dynamic } from "@pulumi/pulumi";
import type { Evidence } from "../../core/engine/seam.js";
import { Fault, translating } from "../../core/schema/errors.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import { checkFormat, plainError } from "../state/format.js";
import { pulumiCli } from "./command-line.js";
import { REFUSE_ALL_DELETES } from "./evidence.js";
import { RunRecord, recordPathOf } from "./run-record.js";

interface Versioned {
  format: number;
}

/** `ticket` lets a handler call the program, for a resource that has one. */
export interface Handlers<Inputs extends Versioned, State extends Versioned> {
  diff(id: string, olds: State, news: Inputs, ticket?: string): Promise<dynamic.DiffResult>;
  create(inputs: Inputs, ticket?: string): Promise<{ id: string; outs: State }>;
  update(id: string, olds: State, news: Inputs, ticket?: string): Promise<{ outs: State }>;
  remove(id: string, state: State, evidence: Evidence): Promise<void>;
  check?(ticket: string | undefined): Promise<unknown>;
  read?(id: string, state: State): Promise<{ id: string; props?: State }>;
  /** Tells one resource's state from another's. */
  identityOf(id: string, state: State): string;
  /** What is left to delete of a replaced state. @default all of it */
  leftBy?(olds: State, news: State): State;
}

/** A delete that Pulumi asked for before the replacement. It is done when the program ends. */
export interface Postponed<State> {
  id: string;
  state: State;
}

type Stored<State> = State & {
  postponed?: Postponed<State>[];
  unit?: string;
  cluster?: string;
  stores?: string;
  __provider?: string;
};

/** `unit` is the resource's key in this run, and `record` the path of the run's record. `after` only carries dependencies. */
type Offered<Inputs> = Inputs & {
  unit: string;
  ticket?: string;
  record?: string;
  after?: unknown;
  __provider?: string;
};

/** Pulumi starts a provider with the engine's address. */
const engineAddress = (): string => process.argv.findLast((word) => /:\d+$/.test(word)) ?? "";
const ownRecord = lazy(() => new RunRecord(recordPathOf(cli().runId)));
const cli = lazy(() => {
  const { command, runId } = pulumiCli(engineAddress());
  const isDestroy = process.env.PULUMI_EXTERNAL_SECRETS_DESTROY === "true";
  return { command: command ?? (isDestroy ? { isDestroy, isPartial: false } : undefined), runId };
});

/** The records that checks have named, by path. */
const records = new Map<string, RunRecord>();

/** The program's record may lie where this provider would not look, and where the run's other providers would not either. */
const recordAt = (path: string): RunRecord =>
  cached(records, path, () => {
    const [theirs, own] = [new RunRecord(path), ownRecord()];
    own.add({ see: path });
    theirs.add({ see: own.path, command: cli().command });
    return theirs;
  });

/** Only a top-level field can be a Pulumi secret, so a postponed state borrows the way to its cluster and stores. */
const restored = <State>({ cluster, stores }: Stored<State>, { state }: Postponed<State>): State => ({
  ...state,
  cluster,
  stores,
});

export async function removePostponed<State extends Versioned>(
  handlers: Pick<Handlers<never, State>, "remove">,
  current: Stored<State>,
  evidence: Evidence,
): Promise<void> {
  for (const one of current.postponed ?? []) await handlers.remove(one.id, restored(current, one), evidence);
}

export function withSafeDeletes<Inputs extends Versioned, State extends Versioned>(
  handlers: Handlers<Inputs, State>,
): dynamic.ResourceProvider {
  /** By the resource's key. */
  const tickets = new Map<string, string | undefined>();
  /** The key of each diffed state's resource, by identity, until a replacement has been created. */
  const awaitingCreate = new Map<string, string>();
  /** The keys of those that were checked, and neither diffed nor created since: `--replace` asks for no diff. */
  const undiffed = new Set<string>();
  /** By key: the state that Pulumi has deleted ahead of its replacement. */
  const deletedEarly = new Map<string, Postponed<Stored<State>>>();
  /** The identities that a refresh has found changed. */
  const drifted = new Set<string>();

  const ownOf = ({ unit: _, ...inputs }: Offered<Inputs>): Inputs => inputs as unknown as Inputs;

  async function stillPostponed(current: Stored<State>): Promise<Postponed<State>[]> {
    const left: Postponed<State>[] = [];
    for (const one of current.postponed ?? [])
      await handlers.remove(one.id, restored(current, one), REFUSE_ALL_DELETES).catch(() => left.push(one));
    return left;
  }

  /** Runs a create or an update, and carries the postponed deletes into its state, also if it fails halfway. */
  async function write<Result extends { outs: State }>(
    unit: string,
    step: () => Promise<Result>,
    carried: (outs: State) => Promise<Postponed<State>[]>,
    fallback?: Postponed<State>,
  ): Promise<Result> {
    undiffed.delete(unit);
    const complete = async (outs: State): Promise<Stored<State>> => {
      const postponed = await carried(outs);
      return postponed.length > 0 ? { ...outs, unit, postponed } : { ...outs, unit };
    };
    try {
      const result = await step();
      return { ...result, outs: await complete(result.outs) };
    } catch (error) {
      for (const record of records.values()) record.add({ failed: true });
      const failure = error as Error & { properties?: State };
      if (failure.properties) failure.properties = await complete(failure.properties);
      else if (fallback)
        Object.assign(failure, { id: fallback.id, properties: fallback.state, reasons: [failure.message] });
      throw failure;
    }
  }

  return {
    /** Pulumi stores what this returns, so the ticket and the record's path stay in memory. */
    async check(_, { ticket, record, after: _after, ...inputs }: Offered<Inputs>) {
      tickets.set(inputs.unit, ticket);
      undiffed.add(inputs.unit);
      translating(
        () => record && recordAt(record).add({ checked: inputs.unit }),
        ({ message }) => plainError(message),
      );
      await handlers.check?.(ticket);
      return { inputs };
    },

    async diff(id, olds: State, news: Offered<Inputs>) {
      checkFormat(olds);
      const identity = handlers.identityOf(id, olds);
      // With no check before it, Pulumi asks what a refresh has found, or what another resource's replacement would take along.
      if (!tickets.has(news.unit)) return { changes: drifted.delete(identity) };
      undiffed.delete(news.unit);
      awaitingCreate.set(identity, news.unit);
      return handlers.diff(id, olds, ownOf(news), tickets.get(news.unit));
    },

    create(inputs: Offered<Inputs>) {
      for (const [identity, key] of awaitingCreate) if (key === inputs.unit) awaitingCreate.delete(identity);
      const early = deletedEarly.get(inputs.unit);
      const carried = async (outs: State): Promise<Postponed<State>[]> => {
        if (!early) return [];
        const {
          postponed: _,
          cluster: _cluster,
          stores: _stores,
          __provider,
          ...state
        } = (handlers.leftBy?.(early.state, outs) ?? early.state) as Stored<State>;
        return [...(await stillPostponed(early.state)), { id: early.id, state: state as unknown as State }];
      };
      return write(inputs.unit, () => handlers.create(ownOf(inputs), tickets.get(inputs.unit)), carried, early);
    },

    update: (id, olds: Stored<State>, news: Offered<Inputs>) =>
      write(
        news.unit,
        () => handlers.update(id, olds, ownOf(news), tickets.get(news.unit)),
        () => stillPostponed(olds),
      ),

    async read(id, state: State) {
      checkFormat(state);
      const found = (await handlers.read?.(id, state)) ?? { id, props: state };
      if (found.props && !isDeepStrictEqual(found.props, state)) drifted.add(handlers.identityOf(id, found.props));
      return found;
    },

    async delete(id, state: Stored<State>) {
      checkFormat(state);
      const identity = handlers.identityOf(id, state);
      const replaced =
        awaitingCreate.get(identity) ?? (state.unit && undiffed.has(state.unit) ? state.unit : undefined);
      if (replaced !== undefined) return void deletedEarly.set(replaced, { id, state });
      try {
        const { evidenceOf } = await import("./evidence.js");
        const evidence = evidenceOf(cli().command, ownRecord().read(records.keys()));
        await removePostponed(handlers, state, evidence);
        await handlers.remove(id, state, evidence);
      } catch (error) {
        throw error instanceof Fault ? plainError(error.message) : error;
      }
    },
  };
}
