// The two sides of `validateOverParse`: a whole repository through `eso-sync validate`, and its ESO files through the parser alone.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { mustRun, run } from "../test/lab/processes.js";
import { ROOT } from "../test/lab/tools.js";
import { CLI, manifest } from "../test/support/cli.js";
import { indexes, secondsOf } from "./setting.js";

/** 300 applications, each with a kustomization, an ExternalSecret and 10 files that are not ESO's. */
export function madeUpRepository(): string {
  const root = mkdtempSync(join(tmpdir(), "repository-"));
  const spec = { secretStoreRef: { name: "vault" }, data: [{ secretKey: "password", remoteRef: { key: "k" } }] };
  const data = Object.fromEntries(indexes(100).map((index) => [`setting${index}`, "value"]));
  for (const app of indexes(300)) {
    const files = {
      "secret.yaml": manifest("ExternalSecret", "db", `app${app}`, spec),
      ...Object.fromEntries(
        indexes(10).map((n) => [
          `${n}.yaml`,
          { apiVersion: "v1", kind: "ConfigMap", metadata: { name: `c${n}` }, data },
        ]),
      ),
    };
    mkdirSync(join(root, `app${app}`));
    for (const [name, content] of Object.entries({ ...files, "kustomization.yaml": { resources: Object.keys(files) } }))
      writeFileSync(join(root, `app${app}`, name), stringify(content));
  }
  return root;
}

export const validateRepository = (root: string) =>
  secondsOf(async () => {
    const { stdout } = await run(process.execPath, [CLI, "validate", "-f", root, "-o", "json"]);
    assert(JSON.parse(stdout).summary.checked > 0, "the repository holds objects of ESO's");
  });

/** The files are found before the clock starts. */
export function parseEsoFiles(root: string) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.ya?ml$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => /^apiVersion:.*external-secrets\.io\//m.test(readFileSync(path, "utf8")));
  const script = `const { readFileSync } = require("fs"), yaml = require("yaml");
    for (const path of JSON.parse(readFileSync(0))) yaml.parseAllDocuments(readFileSync(path, "utf8"));`;
  return secondsOf(() => mustRun(process.execPath, ["-e", script], { cwd: ROOT, input: JSON.stringify(paths) }));
}
