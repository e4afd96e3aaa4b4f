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

/** Writes a `.zip`, a `.tar` or a `.tar.gz` of the files in `folder`. An image's layer needs the folders' modes too. */
export async function archive(file, folder, { withFolders = false } = {}) {
  const isWanted = (name) => withFolders || statSync(join(folder, name)).isFile();
  const all = readdirSync(folder, { recursive: true }).filter(isWanted);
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
  const gzip = file.endsWith(".gz");
  await create({ file, cwd: folder, gzip, portable: true, noDirRecurse: true, mtime: EPOCH, onWriteEntry }, names);
}
