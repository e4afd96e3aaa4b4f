// `.ci/run` leaves out the tests that are tagged "thorough", to keep to its time. `npm run test:thorough` runs them.
import { describe } from "vitest";
import type { EngineName } from "../programs/parts.js";

export const THOROUGH = { tags: ["thorough"] };

/** `npm test` has much of the direct engine's behaviour too, so CI runs these on the operator engine. */
export function onEachEngine(tests: (engine: EngineName) => void, { concurrent = false } = {}) {
  describe("on the direct engine", { ...THOROUGH, concurrent }, () => tests("direct"));
  describe("on the operator engine", { concurrent }, () => tests("operator"));
}
