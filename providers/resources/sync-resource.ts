// Secrets on the direct engine, ESO's objects on the operator engine, pushes, and tenants' namespaces.
import { randomId } from "../../core/schema/digest.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { callProgram } from "../relay.js";
import { type Inputs, plainError, type SyncedState, type SyncState } from "../state/format.js";

export interface SyncInputs extends Inputs {
  /** The shim. Pulumi keeps it for us after a success, but not after a partial failure. */
  __provider: string;
}

async function write(
  id: string,
  { format, cluster, stores, __provider }: SyncInputs,
  ticket = "",
  olds?: SyncState,
): Promise<SyncState> {
  const answer = await callProgram({ ticket, step: "write", id, state: olds && syncedIn(olds) });
  const properties = answer.state && {
    format,
    cluster,
    ...(stores && { stores: (answer.keepsLogins && olds?.stores) || stores }),
    __provider,
    ...answer.state,
  };
  if (answer.error === undefined && properties) return properties;
  // With these, Pulumi records the resource as half made and comes back to it.
  throw Object.assign(plainError(answer.error ?? ""), properties && { id, properties, reasons: [answer.error] });
}

/** The way to the cluster and to the stores may hold credentials, which never cross the socket. */
const syncedIn = ({ cluster: _cluster, stores: _stores, ...synced }: SyncState): SyncedState => synced;

export const syncResource: Handlers<SyncInputs, SyncState> = {
  identityOf: (id) => id,

  check: async (ticket) => ticket !== undefined && callProgram({ ticket, step: "check", id: "" }),

  async diff(id, olds, news, ticket) {
    // A transform that ignores changes to the ticket has taken it out.
    if (ticket === undefined) return { changes: false };
    const { changes, replace, error } = await callProgram({ ticket, step: "diff", id, state: syncedIn(olds) });
    if (error !== undefined) throw plainError(error);
    return {
      changes: Boolean(changes) || olds.cluster !== news.cluster || olds.stores !== news.stores,
      replaces: replace ? ["objects"] : [],
    };
  },

  async create(inputs, ticket) {
    const id = randomId();
    return { id, outs: await write(id, inputs, ticket) };
  },

  update: async (id, olds, news, ticket) => ({ outs: await write(id, news, ticket, olds) }),

  async read(id, state) {
    if (state.kind === "RemoteKey") return { id, props: state };
    const { refreshAll } = await import("./destroy-and-refresh.js");
    return { id, props: { ...state, objects: await refreshAll(id, state) } };
  },

  async remove(id, state, evidence) {
    const { mayGo, releaseAll } = await import("./destroy-and-refresh.js");
    // Require proof even for an empty set, so that Pulumi does not delete its dependencies after a partial run.
    if (Object.keys(state.objects).length === 0) mayGo({ kind: "Secret", name: "" }, "an empty set", evidence);
    await releaseAll(id, state, evidence);
  },
};
