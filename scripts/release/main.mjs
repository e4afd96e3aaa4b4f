// `npm run release -- [FOLDER]` builds every file of a release for this platform. docs/internals/releasing.md lists them.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bundle } from "../bundle.mjs";
import { billOfMaterials } from "../materials.mjs";
import { EXECUTABLES, writeArchive } from "./executables.mjs";
import { archive, EPOCH, inTemporaryFolder } from "./files.mjs";
import { writeImage } from "./image.mjs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const { name, version, publisher } = manifest;
const into = resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? "release");
const writeJson = (file, value) => writeFileSync(join(into, file), `${JSON.stringify(value, null, 2)}\n`);

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(program, args, whereToGet = "", env = {}) {
  const options = { stdio: ["ignore", "pipe", 2], encoding: "utf8", env: { ...process.env, ...env } };
  const { status, error, stdout } = spawnSync(program, args, options);
  if (error) fail(`A release needs ${program}. ${whereToGet}`);
  if (status !== 0) fail(`${stdout}\`${program} ${args.join(" ")}\` failed.`);
  return stdout;
}

const npm = (...args) => run(process.execPath, [process.env.npm_execpath, ...args]);

function writeWheel(folder) {
  const generate = ["package", "gen-sdk", "plugin/schema.json", "--language=python", `--out=${folder}`];
  const lab = ["--import=tsx", "test/lab/with-pulumi.ts"];
  if (spawnSync("pulumi", ["version"]).error) run(process.execPath, [...lab, ...generate]);
  else run("pulumi", generate);
  const project = join(folder, "python", "pyproject.toml");
  // The wheel names the version of setuptools that built it.
  writeFileSync(project, readFileSync(project, "utf8").replace(/"setuptools[^"]*"/, '"setuptools==80.9.0"'));
  const build = ["-m", "pip", "wheel", "--no-deps", "--no-cache-dir", `--wheel-dir=${into}`, dirname(project)];
  run("python3", build, "Install Python 3.10 or later, with pip.", { SOURCE_DATE_EPOCH: String(EPOCH / 1000) });
}

/** The modules as they are in the repository, with the provider's published address. */
async function writeModules(folder) {
  const local = "terraform.local/local/externalsecrets";
  const address = publisher === "local" ? local : `${publisher}/externalsecrets`;
  for (const path of run("git", ["ls-files", "terraform/modules"], "Install git.").trim().split("\n")) {
    const copy = join(folder, path.replace("terraform/modules", ""));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, readFileSync(path, "utf8").replaceAll(local, address));
  }
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  await archive(join(into, `terraform-modules_${version}.zip`), folder);
}

if (existsSync(into) && readdirSync(into).length > 0)
  fail(
    `${into} is not empty, and its files would be listed as part of the release. Remove it, or name another folder.`,
  );
const schema = JSON.parse(readFileSync("plugin/schema.json", "utf8"));
if (schema.version !== version || (schema.publisher ?? "local") !== publisher)
  fail("plugin/schema.json has another version or publisher than package.json. Run `npm run generate`.");
// npm publishes from a workflow only a package that names the workflow's repository.
if (publisher !== "local" && manifest.repository !== `github:${publisher}/${name}`)
  fail("package.json names another repository than its publisher's. Run `npm run generate`.");
mkdirSync(into, { recursive: true });

await inTemporaryFolder(writeWheel);
await inTemporaryFolder(writeModules);
const materials = { [name]: await bundle() };
npm("pack", `--pack-destination=${into}`);
for (const executable of Object.values(EXECUTABLES)) materials[executable.name] = await writeArchive(executable, into);
if (process.platform === "linux") await writeImage(into);
const protocols = { version: 1, metadata: { protocol_versions: ["6.0"] } };
writeJson(`terraform-provider-externalsecrets_${version}_manifest.json`, protocols);
writeJson(`${name}_${version}.cdx.json`, billOfMaterials(manifest, materials));
run(process.execPath, ["scripts/release/checksums.mjs", into]);
process.stdout.write(readFileSync(join(into, "SHA256SUMS")));
