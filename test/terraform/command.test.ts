import { expect, it, onTestFinished, vi } from "vitest";
import { commandOf, Run } from "../../terraform/provider/run.js";
import { RESOURCES } from "../../terraform/provider/schema/blocks.js";
import { inputsOf, withholding } from "../../terraform/provider/withheld.js";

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

it("a message withholds the inputs of the prior state, and shows its id", () => {
  const prior = { id: "shop-1/pw", refresh_interval: "12345678s" };
  expect(withholding(inputsOf(RESOURCES.externalsecrets_secret.shape, prior))('"shop-1/pw" "12345678s"')).toBe(
    '"shop-1/pw" (refresh_interval)',
  );
});
