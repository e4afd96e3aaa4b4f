// Pulumi's Node.js language host, for a CLI that came without one. It hands each run to the SDK's own runner.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const net = require("node:net");
const { pipeline } = require("node:stream");
const grpc = require("@grpc/grpc-js");
const { LanguageRuntimeService } = require("@pulumi/pulumi/proto/language_grpc_pb");
const { GetRequiredPluginsResponse, RunResponse } = require("@pulumi/pulumi/proto/language_pb");
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");

const ALREADY_REPORTED = 32;
const engine = process.argv.at(-1);

/** Pulumi's own host gives the monitor a second address too, so a program and a plugin know it by different ones. */
async function proxyFor(address) {
  const [host, port] = address.split(":");
  const proxy = net.createServer({ noDelay: true }, (program) =>
    pipeline(program, net.connect({ host, port, noDelay: true }), program, () => undefined),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${proxy.address().port}`;
}

async function run({ request }, reply) {
  const info = request.getInfo();
  const folder = info.getProgramDirectory();
  const flags = {
    monitor: await proxyFor(request.getMonitorAddress()),
    engine,
    organization: request.getOrganization(),
    project: request.getProject(),
    stack: request.getStack(),
    "root-directory": info.getRootDirectory(),
    pwd: request.getPwd(),
    parallel: request.getParallel(),
  };
  const args = [
    require.resolve("@pulumi/pulumi/cmd/run", { paths: [folder] }),
    ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    ...(request.getDryrun() ? ["--dry-run"] : []),
    info.getEntryPoint(),
  ];
  const env = {
    ...process.env,
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().toArray())),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
    PULUMI_NODEJS_TYPESCRIPT: String(info.getOptions()?.toJavaScript().typescript !== false),
  };
  spawn(process.execPath, args, { cwd: folder, env, stdio: "inherit" }).on("exit", (code, signal) => {
    const response = new RunResponse();
    if (code === ALREADY_REPORTED) response.setBail(true);
    else if (code !== 0) response.setError(`the program ended with ${signal ?? code}`);
    reply(null, response);
  });
}

const server = new grpc.Server();
server.addService(LanguageRuntimeService, {
  getPluginInfo: (_, reply) => reply(null, new PluginInfo()),
  getRequiredPlugins: (_, reply) => reply(null, new GetRequiredPluginsResponse()),
  run,
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(port);
});
