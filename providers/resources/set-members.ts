// A member that leaves a SecretSet may be declared again elsewhere in the same run, so it must not be deleted before
// the run's end. Only a delete runs that late. The set marks the member as retired, its roster is replaced, and the
// old roster's delete removes what is still marked by then.
import { describe, refOf } from "../../core/kube/objects.js";
import { digestOf } from "../../core/schema/digest.js";
import { REFUSE_ALL_DELETES } from "../deletes/evidence.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { type Inputs, UNKNOWN_INPUT } from "../state/format.js";

export interface Roster extends Inputs {
  server: string;
  /** Each member's "namespace/name", with spaces between. */
  members: string;
}

const membersOf = ({ members = "" }: Roster): string[] => members.split(" ").filter(Boolean);

function leavers(olds: Roster, news: Roster): string[] {
  const staying = new Set(membersOf(news));
  return membersOf(olds).filter((id) => !staying.has(id));
}

export const roster: Handlers<Roster, Roster> = {
  identityOf: (_, { kind, server, members }) => digestOf([kind, server, members]),
  leftBy: (olds, news) => ({ ...olds, members: leavers(olds, news).join(" ") }),

  async diff(_, olds, news) {
    // Outside a preview, an input that failed arrives as nothing. The members must not be forgotten over it.
    if (typeof news.members !== "string") return { changes: false };
    const loses = news.members !== UNKNOWN_INPUT && news.server === olds.server && leavers(olds, news).length > 0;
    const changes = olds.members !== news.members || olds.cluster !== news.cluster || olds.server !== news.server;
    return { changes, replaces: loses ? ["members"] : [] };
  },

  create: async (inputs) => ({ id: "roster", outs: inputs }),
  update: async (_, __, news) => ({ outs: news }),

  async remove(id, state, evidence) {
    // A set that Pulumi skipped has not marked its leavers yet, and they would be forgotten with this roster.
    const { mayGo, releaseAll } = await import("./destroy-and-refresh.js");
    const refs = membersOf(state).map((member) => ({ ...refOf(state.kind, member), server: state.server }));
    const removed = refs.find((ref) => !evidence.declared.has(ref));
    if (removed && evidence !== REFUSE_ALL_DELETES) mayGo(removed, describe(removed), evidence);
    const objects = Object.fromEntries(membersOf(state).map((member) => [member, { revision: 0 }]));
    await releaseAll(id, { ...state, objects }, evidence, true);
  },
};
