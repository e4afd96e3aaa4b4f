// Archives whose bytes depend on their files' names and contents alone.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { create } from "tar";

export const EPOCH = new Date("2000-01-01T00:00:00Z");

export async function inTemporaryFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "eso-release-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Writes a `.zip` or a `.tar.gz` of the files in `folder`. */
export async function archive(file, folder) {
  const all = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const names = all.map((name) => name.replaceAll("\\", "/")).sort();
  const modeOf = (name) => (statSync(join(folder, name)).mode & 0o100 ? 0o100755 : 0o100644);
  if (file.endsWith(".zip")) {
    const entries = names.map((name) => [
      name,
      [readFileSync(join(folder, name)), { os: 3, attrs: modeOf(name) << 16 }],
    ]);
    // A zip has local time.
    return writeFileSync(file, zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) }));
  }
  const onWriteEntry = ({ path, stat }) => Object.assign(stat, { mode: modeOf(path) });
  await create({ file, cwd: folder, gzip: true, portable: true, mtime: EPOCH, onWriteEntry }, names);
}
