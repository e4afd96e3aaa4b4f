// What state says of a push's earlier runs. A new name or a change of engine gives a push a new state, so the states of
// the owner's other pushes count too.

import { type DeclaredPush, remotesOf } from "../../schema/push-secret.js";
import type { Owner } from "../claims/claims.js";
import type { DirectContext } from "../run/context.js";
import type { Recorded } from "../run/reconciler.js";
import type { Pushed } from "./target.js";

export function pushedBy(
  owner: Owner,
  { spec }: DeclaredPush,
  own: Recorded | undefined,
  { pushedBefore = [] }: Pick<DirectContext, "pushedBefore">,
): Pushed {
  const keys = new Set(remotesOf(spec).map(({ key }) => key));
  const records = [
    ...(own ? [own] : []),
    ...pushedBefore.filter(({ pushed }) => pushed?.some(({ key }) => keys.has(key))),
  ];
  const isAmong =
    (some: Recorded[]): Pushed["includes"] =>
    ({ key, property }) =>
      some.some(({ pushed = [] }) => pushed.some((one) => one.key === key && one.property === property));
  return {
    owner,
    includes: isAmong(records),
    predatesTags: isAmong(records.filter(({ pushedAs }) => pushedAs === undefined)),
    names: [...new Set(records.flatMap(({ pushedAs = [], previousNames = [] }) => [pushedAs, previousNames].flat()))],
  };
}
