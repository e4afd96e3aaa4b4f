import { randomBytes } from "node:crypto";
import type { dynamic } from "@pulumi/pulumi";
import { callProgram } from "./relay.js";
import { type Call, checkFormat, type Inputs, plainError, type SyncState } from "./state.js";

interface SyncInputs extends Inputs {
  /** Tells the resources of one run apart. */
  unit: string;
  /** The shim. Pulumi keeps it for us after a success, but not after a partial failure. */
  __provider: string;
}

/** `after` only carries dependencies. */
type Offered = SyncInputs & { ticket?: string; after?: unknown };

const tickets = new Map<string, string>();

async function write(
  id: string,
  { format, kind, cluster, unit, __provider }: SyncInputs,
  state?: Call["state"],
): Promise<SyncState> {
  const answer = await callProgram({ ticket: tickets.get(unit) ?? "", step: "write", id, state });
  const properties = answer.state && { format, kind, cluster, __provider, ...answer.state };
  if (answer.error === undefined && properties) return properties;
  // With these, Pulumi records the resource as half made and comes back to it.
  throw Object.assign(plainError(answer.error ?? ""), properties && { id, properties, reasons: [answer.error] });
}

const recordedIn = ({ server, objects }: SyncState): Call["state"] => ({ server, objects });

/** Secrets on the direct engine, and ESO's objects on the operator engine. */
export const unit: dynamic.ResourceProvider = {
  /** Pulumi stores what this returns, so the ticket stays in memory. */
  async check(_, { ticket, after: _after, ...inputs }: Offered) {
    if (ticket !== undefined) tickets.set(inputs.unit, ticket);
    return { inputs };
  },

  async diff(id, olds: SyncState, news: SyncInputs) {
    checkFormat(olds);
    const ticket = tickets.get(news.unit);
    // Pulumi also asks about resources that the program has not come to yet, to learn what a replacement would take along.
    if (ticket === undefined) return { changes: false };
    const { changes, replace, error } = await callProgram({ ticket, step: "diff", id, state: recordedIn(olds) });
    if (error !== undefined) throw plainError(error);
    return { changes: Boolean(changes) || olds.cluster !== news.cluster, replaces: replace ? ["objects"] : [] };
  },

  async create(inputs: SyncInputs) {
    const id = randomBytes(9).toString("base64url");
    return { id, outs: await write(id, inputs) };
  },

  async update(id, olds: SyncState, news: SyncInputs) {
    return { outs: await write(id, news, recordedIn(olds)) };
  },

  async read(id, state: SyncState) {
    checkFormat(state);
    const { refreshAll } = await import("./stored.js");
    return { id, props: { ...state, objects: await refreshAll({ state, id }, state.objects) } };
  },

  async delete(id, state: SyncState) {
    checkFormat(state);
    const { releaseAll } = await import("./stored.js");
    await releaseAll({ state, id }, Object.keys(state.objects), (claim) => claim.id === id);
  },
};
