// The images that the lab can run: ours, from its archive, and ESO's, from the lab's controller.
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../../core/schema/lazy.js";
import { version } from "../../../package.json";
import { mustRun } from "../processes.js";
import { installController, installCrane, ROOT } from "../tools.js";

export const LAB_IMAGE = `lab.invalid/eso-sync:${version}`;

export interface Image {
  root: string;
  Entrypoint: string[];
  Env?: string[];
  User: string;
}

/** Has crane check the archive, and unpack it into `root`. */
export async function unpackImage(file: string, root: string): Promise<Image> {
  const crane = installCrane();
  mkdirSync(root, { recursive: true });
  await mustRun(crane, ["validate", "--tarball", file]);
  await mustRun("bash", ["-eo", "pipefail", "-c", '"$0" export - - < "$1" | tar -xp -C "$2"', crane, file, root]);
  const read = async (name: string) => JSON.parse((await mustRun("tar", ["-xOf", file, name])).stdout);
  return { root, ...(await read((await read("manifest.json"))[0].Config)).config };
}

async function ours(folder: string) {
  await mustRun(process.execPath, [join(ROOT, "scripts", "pack.mjs"), "image", folder], { cwd: ROOT });
  return unpackImage(join(folder, readdirSync(folder)[0]), join(folder, "root"));
}

async function eso(root: string): Promise<Image> {
  cpSync(installController().program, join(root, "bin", "external-secrets"));
  return { root, Entrypoint: ["/bin/external-secrets"], User: "65534" };
}

/** Gives an image by its name, in any registry and with any tag. Each is made on first use. */
export function imagesIn(folder: string) {
  const made = new Map<string, Promise<Image>>();
  return (reference: string) => {
    const [, name = ""] = /([^/:@]+)(:[^/@]+)?(@.*)?$/.exec(reference) ?? [];
    const make = { "eso-sync": ours, "external-secrets": eso }[name];
    return make && cached(made, name, () => make(join(folder, name)));
  };
}
