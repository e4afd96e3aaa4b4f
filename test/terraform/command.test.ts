import { expect, it, onTestFinished, vi } from "vitest";
import { commandOf, Run } from "../../terraform/provider/run.js";

it.each([
  ["terraform apply", {}, false, 0],
  ["terraform -chdir=x destroy", {}, true, 0],
  ["tofu plan -exclude=a.b", {}, false, 1],
  ["terraform plan", { TF_CLI_ARGS_plan: "-destroy -target a.b" }, true, 1],
])("%s with %j", (line, environment, isDestroy, doubts) => {
  expect(commandOf(line.split(" "), environment)).toMatchObject({ isDestroy, doubts: { length: doubts } });
});

it("a command line that cannot be read is a doubt", () => {
  const ppid = vi.spyOn(process, "ppid", "get").mockReturnValue(2 ** 30);
  onTestFinished(() => ppid.mockRestore());
  expect(new Run().command()).toEqual({ doubts: [expect.objectContaining({ reason: expect.any(String) })] });
});
