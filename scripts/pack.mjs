// `pack.mjs cli|plugin|terraform|image [--unpacked] [FOLDER]` writes the archive of one executable, or its files.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { EXECUTABLES, writeArchive, writeUnpacked } from "./release/executables.mjs";
import { writeImage } from "./release/image.mjs";

const { values, positionals } = parseArgs({ options: { unpacked: { type: "boolean" } }, allowPositionals: true });
const [executable, into] = [EXECUTABLES[positionals[0]], resolve(process.env.INIT_CWD ?? "", positionals[1] ?? "")];
if (positionals[0] === "image") console.log(await writeImage(into));
else {
  await (values.unpacked ? writeUnpacked : writeArchive)(executable, into);
  console.log(join(into, values.unpacked ? executable.name : executable.archiveName));
}
