// Makes one executable of a folder of bundles and this machine's Node.js.
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import Module from "node:module";
import { delimiter, dirname, join } from "node:path";
import { inject } from "postject";

export const SUFFIX = process.platform === "win32" ? ".exe" : "";
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";
/** A smaller one is a stub over shared libraries, as conda-forge's and Debian's are. */
const WHOLE_NODE_BYTES = 40e6;

/** The embedded Node.js itself must compile the parts. Loading the provider's service has its functions compiled too. */
const COMPILE = `const scripts = new Map(
  process.argv.slice(1).map((file) => ["./" + file, new vm.Script(fs.readFileSync(file, "utf8"), { filename: "./" + file })]),
);
function load(name) {
  if (!scripts.has(name)) return require(name);
  const module = { exports: {} };
  scripts.get(name).runInThisContext()(module.exports, load, module, "", "");
  return module.exports;
}
if (scripts.has("./service.js")) load("./service.js");
for (const [name, script] of scripts) fs.writeFileSync(name + ".cache", script.createCachedData());`;

function wholeNode() {
  const all = [process.execPath, ...process.env.PATH.split(delimiter).map((one) => join(one, `node${SUFFIX}`))];
  const node = all.find((path) => existsSync(path) && statSync(path).size > WHOLE_NODE_BYTES);
  if (node) return node;
  throw new Error("Packing needs a Node.js that is one file, such as that of https://nodejs.org. Put one on PATH.");
}

/** The executable starts `main.js`. Gives its Node.js, as a library. */
export async function embed(folder, executable) {
  const [node, at] = [wholeNode(), (file) => join(folder, file)];
  const parts = readdirSync(folder).sort();
  for (const file of parts) writeFileSync(at(file), Module.wrap(readFileSync(at(file), "utf8").replace(/^#!.*/, "")));
  // Without a fixed seed, the compiled code differs from one build to the next.
  execFileSync(node, ["--random-seed=1", "-e", COMPILE, ...parts], { cwd: folder });
  copyFileSync("scripts/release/embedded.cjs", at("embedded.cjs"));
  const assets = Object.fromEntries(
    readdirSync(folder)
      .sort()
      .map((file) => [`./${file}`, file]),
  );
  const settings = { main: "embedded.cjs", output: "blob", assets, disableExperimentalSEAWarning: true };
  writeFileSync(at("sea.json"), JSON.stringify(settings));
  execFileSync(node, ["--experimental-sea-config", "sea.json"], { cwd: folder, stdio: "pipe" });

  const isMac = process.platform === "darwin";
  // NODE_OPTIONS is meant for the user's own programs, and an executable cannot be told to ignore it before Node.js 22.20.
  // So this Node.js looks for a variable of another name.
  writeFileSync(executable, readFileSync(node, "latin1").replaceAll("NODE_OPTIONS\0", "NODE_OPTIONZ\0"), "latin1");
  chmodSync(executable, 0o755);
  // A seventh of Node.js is symbols for debugging, and Terraform hashes a provider's files in each command.
  if (process.platform === "linux" && spawnSync("strip", [executable], { stdio: ["ignore", 2, 2] }).status !== 0)
    throw new Error("Packing needs `strip`. Install binutils.");
  if (isMac) execFileSync("codesign", ["--remove-signature", executable]);
  await inject(executable, "NODE_SEA_BLOB", readFileSync(at("blob")), {
    sentinelFuse: FUSE,
    machoSegmentName: "NODE_SEA",
  });
  if (isMac) execFileSync("codesign", ["--sign", "-", executable]);

  const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  // Where the downloads for Unix and for Windows, and the packages for Debian, have its licence.
  const places = ["../LICENSE", "LICENSE", "../share/doc/nodejs/copyright"];
  const licences = places.map((place) => join(dirname(realpathSync(node)), place)).filter(existsSync);
  const texts = [
    `Its notices, and those of its own libraries, are at https://github.com/nodejs/node/blob/${version}/LICENSE`,
    ...licences.map((file) => readFileSync(file, "utf8")),
  ];
  return {
    name: "node",
    version: version.slice(1),
    license: "MIT",
    texts,
    purl: `pkg:generic/node@${version.slice(1)}`,
  };
}
