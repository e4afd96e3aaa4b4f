// The libraries of others that a bundle holds.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** `inputs` are the paths of the files that went in. */
export function librariesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^(?:.*\/)?node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const libraries = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)(\.|-|$)/i.test(file));
    const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8"));
    return { name, version, license, texts, purl: `pkg:npm/${name.replace("@", "%40")}@${version}` };
  });
  return [...new Map(libraries.map((one) => [one.purl, one])).values()];
}

export const noticesOf = (libraries) =>
  libraries
    .map(({ name, version, license, texts }) => [`${name} ${version} (${license})`, ...texts].join("\n\n"))
    .join("\n\n");

/** In CycloneDX. `artifacts` gives the libraries of each by its name. */
export function billOfMaterials({ name, version, license }, artifacts) {
  const all = new Map(Object.values(artifacts).flatMap((libraries) => libraries.map((one) => [one.purl, one])));
  const described = (type, ref, one) => ({
    type,
    "bom-ref": ref,
    name: one.name,
    version: one.version,
    purl: one.purl,
    licenses: [{ expression: one.license }],
  });
  return {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: described("application", "release", { name, version, license }) },
    components: [
      ...Object.keys(artifacts).map((own) => described("application", own, { name: own, version, license })),
      ...[...all].map(([purl, one]) => described("library", purl, one)),
    ],
    dependencies: Object.entries(artifacts).map(([ref, libraries]) => ({
      ref,
      dependsOn: libraries.map(({ purl }) => purl),
    })),
  };
}
