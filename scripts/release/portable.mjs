// Node.js needs glibc and libstdc++, which Alpine and an empty image lack. So on Linux each executable is a static
// launcher, beside a folder with the program and this machine's copies of those.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync } from "node:fs";
import { basename, join } from "node:path";

/** Each with the places where Debian, Fedora and Arch keep its notices and the text of its licence. */
const CARRIED = {
  glibc: {
    license: "LGPL-2.1-or-later",
    notices: ["doc/libc6/copyright", "licenses/glibc/LICENSES"],
    text: ["common-licenses/LGPL-2.1", "licenses/glibc/COPYING.LIB", "licenses/spdx/LGPL-2.1-or-later.txt"],
  },
  "libstdc++": {
    license: "GPL-3.0-or-later WITH GCC-exception-3.1",
    notices: [
      "doc/libstdc++6/copyright",
      "licenses/libgcc/COPYING.RUNTIME",
      "licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION",
    ],
    text: ["common-licenses/GPL-3", "licenses/libgcc/COPYING3", "licenses/spdx/GPL-3.0-or-later.txt"],
  },
};

function described(name, version) {
  const { license, notices, text } = CARRIED[name];
  const found = (places) => places.map((place) => join("/usr/share", place)).filter(existsSync);
  if (found(text).length === 0)
    throw new Error(`An archive must hold the licence of ${name}. Install it as one of /usr/share/{${text}}.`);
  const system = /^PRETTY_NAME="?([^"\n]+)/m.exec(readFileSync("/etc/os-release", "utf8"))[1];
  const origin = `These are the unchanged files of ${system}, which publishes their source. You may replace them.`;
  const texts = [origin, ...found([...notices, ...text]).map((file) => readFileSync(file, "utf8"))];
  return { name, version, license, texts, purl: `pkg:generic/${encodeURIComponent(name)}@${version}` };
}

/** Moves the executable into its folder, and puts the launcher in its place. Gives the libraries that it now carries. */
export function makePortable(executable) {
  const needed = [...execFileSync("ldd", [executable], { encoding: "utf8" }).matchAll(/(=> )?(\/\S+) \(0x/g)];
  const at = (name) => join(`${executable}.d`, name);
  mkdirSync(at(""), { recursive: true });
  renameSync(executable, at("program"));
  for (const [, isLibrary, path] of needed) copyFileSync(path, at(isLibrary ? basename(path) : "loader"));
  chmodSync(at("loader"), 0o755);

  const compile = ["-static", "-Os", "-s", "-Wall", "-o", executable, "scripts/release/launcher.c"];
  if (spawnSync("cc", compile, { stdio: ["ignore", 2, 2] }).status !== 0)
    throw new Error(
      "Packing needs a C compiler that can link statically. Install gcc, with libc6-dev on Debian or glibc-static on Fedora.",
    );
  const [, , cxx] = needed.find(([, , path]) => path.includes("libstdc++"));
  return [
    described("glibc", process.report.getReport().header.glibcVersionRuntime),
    described("libstdc++", realpathSync(cxx).split(".so.").at(-1)),
  ];
}
