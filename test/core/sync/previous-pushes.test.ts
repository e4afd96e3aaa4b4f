import { expect, it } from "vitest";
import { pushedBy } from "../../../core/sync/push/previous.js";
import { fakeProvider, OWNER, pushOf, storeOf } from "../../support/direct.js";

it("a push is from before tags also when another push to its key has been upgraded", () => {
  const push = pushOf(storeOf(fakeProvider({})), { secret: "app", data: { a: { key: "shared", property: "a" } } });
  const [a, b] = ["a", "b"].map((property) => ({ store: "", key: "shared", property }));
  const pushedBefore = [{ revision: 1, pushed: [b], pushedAs: OWNER.stack }];
  const { predatesTags } = pushedBy(OWNER, push, { revision: 1, pushed: [a] }, { pushedBefore });
  expect([predatesTags(a), predatesTags(b)]).toEqual([true, false]);
});
