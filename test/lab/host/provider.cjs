// Pulumi's dynamic provider plugin, for a CLI that came without one: the SDK of the project in the working directory.
require(require.resolve("@pulumi/pulumi/cmd/dynamic-provider", { paths: [process.cwd()] }));
