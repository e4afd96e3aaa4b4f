// Terraform and OpenTofu, with a mirror in which `init` finds our provider and three of HashiCorp's.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { arch, platform } from "node:os";
import { join } from "node:path";
import { version } from "../../package.json";
import { installTerraformTools, ROOT } from "./tools.js";

const TARGET = `${platform()}_${arch().replace("x64", "amd64")}`;

/** Packs our provider into the folder. Gives the folder to put on PATH, and the environment. A test's own lab shares the provider. */
export function installTerraform(folder: string) {
  const tools = installTerraformTools();
  const mirror = process.env.LAB_TERRAFORM_MIRROR ?? join(folder, "mirror");
  if (!process.env.LAB_TERRAFORM_MIRROR) {
    const ours = join(mirror, "terraform.local", "local", "externalsecrets", version, TARGET);
    execFileSync(process.execPath, [join("scripts", "pack-terraform.mjs"), "--unpacked", ours], { cwd: ROOT });
    // Each tool looks for hashicorp/NAME under its own default host.
    for (const host of ["registry.terraform.io", "registry.opentofu.org"])
      symlinkSync(join(tools, "plugins", "registry.terraform.io"), join(mirror, host));
  }
  mkdirSync(folder, { recursive: true });
  const settings = join(folder, "terraformrc");
  writeFileSync(settings, `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(mirror)}\n  }\n}\n`);
  const env = { LAB_TERRAFORM_MIRROR: mirror, TF_CLI_CONFIG_FILE: settings, CHECKPOINT_DISABLE: "1" };
  return { bin: join(tools, "bin"), env };
}
