// A member that leaves a SecretSet may be declared again elsewhere in the same run, so it must not be deleted before
// the run's end. Only a delete runs that late. The set marks the member as retired, its roster is replaced, and the
// old roster's delete removes what is still marked by then.
import type { dynamic } from "@pulumi/pulumi";
import { checkFormat, type Inputs, UNKNOWN_INPUT } from "./state.js";

interface Roster extends Inputs {
  server: string;
  /** Each member's "namespace/name", with spaces between. */
  members: string;
}

const membersOf = ({ members }: Roster): string[] => members.split(" ").filter(Boolean);

export const roster: dynamic.ResourceProvider = {
  async diff(_, olds: Roster, news: Roster) {
    checkFormat(olds);
    const staying = new Set(membersOf(news));
    const loses =
      news.members !== UNKNOWN_INPUT && news.server === olds.server && membersOf(olds).some((id) => !staying.has(id));
    const changes = olds.members !== news.members || olds.cluster !== news.cluster || olds.server !== news.server;
    return { changes, replaces: loses ? ["members"] : [] };
  },

  create: async (inputs: Roster) => ({ id: "roster", outs: inputs }),
  update: async (_, __, news: Roster) => ({ outs: news }),

  async delete(id, state: Roster) {
    checkFormat(state);
    const { releaseAll } = await import("./stored.js");
    await releaseAll({ state, id }, membersOf(state), (claim) => claim.retired === true);
  },
};
