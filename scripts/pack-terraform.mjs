// `npm run pack:terraform -- [FOLDER]` writes the provider's archive for this platform: one executable, which is this
// machine's Node.js with the provider embedded. With --unpacked it writes the executable itself.
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runInThisContext } from "node:vm";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { inject } from "postject";
import { COMMON } from "./bundle.mjs";
import { bundleInParts, LIBRARIES, noticesOf, OUTSIDE } from "./parts.mjs";

const NAME = "terraform-provider-externalsecrets";
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";
/** A smaller one is a stub over shared libraries, as conda-forge's and Debian's are. */
const WHOLE_NODE_BYTES = 40e6;

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const { values, positionals } = parseArgs({ options: { unpacked: { type: "boolean" } }, allowPositionals: true });
const into = resolve(process.env.INIT_CWD ?? "", positionals[0] ?? "");
const suffix = process.platform === "win32" ? ".exe" : "";
const node = [
  process.execPath,
  ...process.env.PATH.split(delimiter).map((folder) => join(folder, `node${suffix}`)),
].find((path) => existsSync(path) && statSync(path).size > WHOLE_NODE_BYTES);
if (!node)
  throw new Error("Packing needs a Node.js that is one file, such as that of https://nodejs.org. Put one on PATH.");

const AS_FUNCTION = {
  banner: { js: "(function (exports, require, module, __filename, __dirname) {" },
  footer: { js: "})" },
};
/** The base itself must compile them. Loading the service first has its functions compiled too. */
const COMPILE = `for (const file of process.argv.slice(1)) {
  const script = new vm.Script(fs.readFileSync(file, "utf8"), { filename: "./" + file });
  if (file === "service.js") script.runInThisContext()({}, require, {}, "", "");
  fs.writeFileSync(file + ".cache", script.createCachedData());
}`;

const folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
try {
  const bundle = (name, external, plugins) =>
    build({
      ...COMMON,
      ...AS_FUNCTION,
      entryPoints: [`terraform/provider/${name}.ts`],
      outdir: folder,
      external,
      plugins,
      // An embedded file cannot use import().
      supported: { "dynamic-import": false },
      metafile: true,
    });
  const inputs = [
    ...Object.keys((await bundle("main", ["./service.js", "./encoded-schema.js"])).metafile.inputs),
    ...(await bundleInParts(folder, { libraries: LIBRARIES }, (...how) => bundle("service", ...how), {
      ...AS_FUNCTION,
      supported: { "dynamic-import": false },
    })),
  ];
  await bundle("encoded-schema", OUTSIDE, [
    { name: "no-libraries", setup: (on) => on.onResolve({ filter: LIBRARIES }, () => ({ external: true })) },
  ]);
  const [schemaFile, schema] = [join(folder, "encoded-schema.js"), {}];
  runInThisContext(readFileSync(schemaFile, "utf8"))({}, createRequire(import.meta.url), schema);
  writeFileSync(schemaFile, `(function (exports) { exports.base64 = "${schema.exports.base64}"; })`);
  execFileSync(node, ["-e", COMPILE, ...readdirSync(folder)], { cwd: folder });
  const assets = Object.fromEntries(readdirSync(folder).map((file) => [`./${file}`, file]));
  copyFileSync("terraform/provider/embedded.cjs", join(folder, "embedded.cjs"));
  writeFileSync(
    join(folder, "sea.json"),
    JSON.stringify({ main: "embedded.cjs", output: "blob", assets, disableExperimentalSEAWarning: true }),
  );
  execFileSync(node, ["--experimental-sea-config", "sea.json"], { cwd: folder, stdio: "pipe" });

  const file = `${NAME}_v${version}${suffix}`;
  const executable = join(values.unpacked ? into : folder, file);
  const isMac = process.platform === "darwin";
  mkdirSync(into, { recursive: true });
  copyFileSync(node, executable);
  chmodSync(executable, 0o755);
  if (isMac) execFileSync("codesign", ["--remove-signature", executable]);
  await inject(executable, "NODE_SEA_BLOB", readFileSync(join(folder, "blob")), {
    sentinelFuse: FUSE,
    machoSegmentName: "NODE_SEA",
  });
  if (isMac) execFileSync("codesign", ["--sign", "-", executable]);

  const platform = `${process.platform.replace("win32", "windows")}_${process.arch.replace("x64", "amd64")}`;
  const archive = join(into, `${NAME}_${version}_${platform}.zip`);
  if (!values.unpacked) {
    const notices = [
      `Node.js ${execFileSync(node, ["--version"])}(MIT, with the notices at https://github.com/nodejs/node/blob/main/LICENSE)`,
      ...noticesOf(inputs),
    ];
    const files = {
      [file]: [readFileSync(executable), { os: 3, attrs: 0o100755 << 16 }],
      LICENSE: readFileSync("LICENSE"),
      "THIRD-PARTY-LICENSES": Buffer.from(notices.join("\n\n")),
    };
    writeFileSync(archive, zipSync(files, { mtime: "2000-01-01" }));
  }
  console.log(values.unpacked ? executable : archive);
} finally {
  rmSync(folder, { recursive: true });
}
