// Runs an example, or a function of test/programs, on Pulumi's mocks, and prints its resources.
const pulumi = require("@pulumi/pulumi");

const resources = [];
const made = {
  arn: "arn:aws:iam::123456789012:role/made",
  clientId: "client",
  tenantId: "tenant",
  principalId: "principal",
};

pulumi.runtime.setMocks({
  newResource({ type, name, inputs }) {
    resources.push({ type, name, inputs });
    return { id: name, state: { name, ...made, ...inputs } };
  },
  call: () => ({}),
});
require("tsx/cjs/api").register();
const [file, name, values] = process.argv.slice(2);
const program = require(file);
if (name) program[name](JSON.parse(values));

process.on("exit", () => {
  require("node:fs").writeSync(1, JSON.stringify({ resources }));
});
