// A component provider is not told when the program has ended, so it cannot finish a postponed delete as a program does. It hands
// the delete to a resource that the next run leaves out, which makes Pulumi ask for it at that run's end.

import { digestOf } from "../../core/schema/digest.js";
import { type Handlers, type Postponed, removePostponed } from "../deletes/safe-deletes.js";

export interface State {
  format: number;
  /** The provider of the resource that postponed them. */
  of: string;
  deletes: Postponed<{ format: number }>[];
}

export function postponedOf(providers: Record<string, Pick<Handlers<never, never>, "remove">>): Handlers<State, State> {
  return {
    identityOf: (_, { deletes }) => digestOf(deletes),
    diff: async () => ({ changes: false }),
    create: async (inputs) => ({ id: "postponed", outs: inputs }),
    update: async (_, __, news) => ({ outs: news }),
    remove: (_, state, evidence) =>
      removePostponed(
        providers[state.of] as Handlers<never, { format: number }>,
        { ...state, postponed: state.deletes },
        evidence,
      ),
  };
}
