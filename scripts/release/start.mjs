// `start.mjs FOLDER` unpacks each executable of a release, and starts it as its host would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { extract } from "tar";
import { SUFFIX } from "./embed.mjs";
import { EXECUTABLES } from "./executables.mjs";
import { inTemporaryFolder } from "./files.mjs";

const TERRAFORM = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "6",
};
const STARTS = {
  cli: { args: ["--version"], says: /^\d+\.\d+\.\d+/ },
  plugin: { args: ["127.0.0.1:1"], says: /^\d+\r?\n/ },
  terraform: { args: [], env: TERRAFORM, says: /^1\|6\|/ },
};

function unpack(file, cwd) {
  if (!file.endsWith(".zip")) return extract({ file, cwd, sync: true });
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(file)))) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), bytes);
    chmodSync(join(cwd, name), 0o755);
  }
}

for (const [key, { args, env, says }] of Object.entries(STARTS)) {
  const { name, archiveName } = EXECUTABLES[key];
  await inTemporaryFolder(async (folder) => {
    unpack(join(process.argv[2], archiveName), folder);
    const options = { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", 2], timeout: 60_000 };
    const child = spawn(join(folder, name + SUFFIX), args, options);
    const closed = once(child, "close");
    const [said] = await Promise.race([once(child.stdout, "data"), closed]);
    child.kill("SIGKILL");
    await closed;
    if (!says.test(String(said))) throw new Error(`${name} did not start. It said: ${said}`);
    console.log(`${name} starts`);
  });
}
