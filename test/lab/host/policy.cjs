// Pulumi's policy plugin, for a CLI that came without one: the SDK of the policy pack in the working directory.
require(require.resolve("@pulumi/pulumi/cmd/run-policy-pack", { paths: [process.cwd()] }));
