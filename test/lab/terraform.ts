import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { arch, platform } from "node:os";
import { dirname, join } from "node:path";
import { version } from "../../package.json";
import { installExecutable, installTerraformTools } from "./tools.js";

const TARGET = `${platform()}_${arch().replace("x64", "amd64")}`;

/** Packs our provider into the folder. Gives the folder to put on PATH, and the environment. A test's own lab shares the provider. */
export function installTerraform(folder: string) {
  const tools = installTerraformTools();
  const mirror = process.env.LAB_TERRAFORM_MIRROR ?? join(folder, "mirror");
  if (!process.env.LAB_TERRAFORM_MIRROR) {
    const ours = join(mirror, "terraform.local", "local", "externalsecrets", version, TARGET);
    installExecutable("terraform", ours);
    const [host] = readdirSync(join(tools, "plugins"));
    const theirs = join(tools, "plugins", host);
    // Each tool looks for hashicorp/NAME under a host of its own, and follows only a link at the end of the path.
    for (const path of readdirSync(theirs, { recursive: true, encoding: "utf8" }).filter((one) =>
      one.endsWith(TARGET),
    )) {
      for (const own of [host, host.replace("terraform.io", "opentofu.org")]) {
        mkdirSync(dirname(join(mirror, own, path)), { recursive: true });
        symlinkSync(join(theirs, path), join(mirror, own, path));
      }
    }
  }
  mkdirSync(folder, { recursive: true });
  const settings = join(folder, "terraformrc");
  writeFileSync(
    settings,
    `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(mirror)}\n  }\n}\n`,
  );
  const env = { LAB_TERRAFORM_MIRROR: mirror, TF_CLI_CONFIG_FILE: settings, CHECKPOINT_DISABLE: "1" };
  return { bin: join(tools, "bin"), env };
}
