// `npm run test:faults`: a schedule's job against a deployment, at each request of the job.
import { afterAll, beforeAll, expect, it } from "vitest";
import { startLab } from "../lab/lab.js";
import { withNodes } from "../lab/pods/nodes.js";
import { EDITS, race } from "../schedule/races.js";

let lab: Awaited<ReturnType<typeof withNodes>>;
beforeAll(async () => {
  lab = await withNodes(await startLab());
});
afterAll(() => lab.stop());

it.concurrent.for(EDITS.flatMap((edit) => [false, true].map((isDeleted) => ({ edit, isDeleted }))))(
  "a job and a deployment that $edit do not undo each other; the Secret was deleted: $isDeleted",
  { timeout: 900_000 },
  async ({ edit, isDeleted }) => {
    let at = 1;
    while (await race(edit, isDeleted, at)) at++;
    expect(at).toBeGreaterThan(8);
  },
);
