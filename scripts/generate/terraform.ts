// The Terraform provider's schema, as a record for later releases to keep, and its reference in the registry's layout.
import { readFileSync } from "node:fs";
import { relative } from "node:path/posix";
import { IDENTITIES } from "../../terraform/provider/resources/identity.js";
import {
  type Block,
  DATA_SOURCES,
  EPHEMERAL_RESOURCES,
  PROVIDER,
  RESOURCES,
} from "../../terraform/provider/schema/blocks.js";
import { type Attribute, innermost, type ObjectShape, type Shape } from "../../terraform/provider/schema/shape.js";
import { respelt } from "../../terraform/provider/schema/spelling.js";

const FOLDERS = { resources: RESOURCES, "data-sources": DATA_SOURCES, "ephemeral-resources": EPHEMERAL_RESOURCES };
const TITLES = { resources: "Resource", "data-sources": "Data Source", "ephemeral-resources": "Ephemeral Resource" };

const PAGES: [path: string, title: string, block: Block][] = [
  ["index", "externalsecrets Provider", PROVIDER],
  ...Object.entries(FOLDERS).flatMap(([folder, blocks]) =>
    Object.entries<Block>(blocks).map(([name, block]): [string, string, Block] => [
      `${folder}/${name.replace("externalsecrets_", "")}`,
      `${name} (${TITLES[folder as keyof typeof TITLES]})`,
      block,
    ]),
  ),
];

const typeOf = (shape: Shape): string =>
  shape.is === "dynamic"
    ? typeOf(shape.of)
    : "of" in shape
      ? `${shape.is} of ${typeOf(shape.of)}`
      : shape.is === "json" || shape.is === "store"
        ? "string"
        : shape.is;

const useOf = ({ isRequired, isComputed, field }: Attribute): string =>
  isRequired ? "Required" : isComputed && !field ? "Read-Only" : "Optional";

const traitsOf = (one: Attribute): string[] => [
  typeOf(one.shape),
  ...(one.isSensitive ? ["sensitive"] : []),
  ...(one.isWriteOnly ? ["write-only"] : []),
];

function nestedOf({ shape }: Attribute): ObjectShape | undefined {
  const inner = innermost(shape);
  return inner.is === "object" && Object.keys(inner.attributes).length > 0 ? inner : undefined;
}

/** The data source for GitOps repeats the resources' attributes, and its descriptions say so. */
const isSpeltOut = (page: string): boolean => page !== "data-sources/manifests";

function flattened(page: string, { attributes }: ObjectShape, prefix = ""): [string, string][] {
  return Object.entries(attributes).flatMap(([name, one]): [string, string][] => {
    const nested = isSpeltOut(page) && nestedOf(one);
    return [
      [prefix + name, [useOf(one), ...traitsOf(one)].join(", ")],
      ...(nested ? flattened(page, nested, `${prefix}${name}.`) : []),
    ];
  });
}

/** By object: the page and the attribute under which it is spelt out, which is the first to need it. */
const homes = new Map<ObjectShape["attributes"], [page: string, path: string]>();

function sectionsOf(page: string, { attributes }: ObjectShape, path = ""): string[] {
  const below: [ObjectShape, string][] = [];
  const lineOf = ([name, one]: [string, Attribute]): string => {
    const line = `- \`${name}\` (${traitsOf(one).join(", ")}) ${respelt(one.description)}`.trim();
    const nested = isSpeltOut(page) && nestedOf(one);
    if (!nested) return line;
    if (!homes.has(nested.attributes)) {
      homes.set(nested.attributes, [page, path + name]);
      below.push([nested, path + name]);
    }
    const [home = "", anchor = ""] = homes.get(nested.attributes) ?? [];
    return `${line} [Attributes](${home === page ? "" : `${relative(`/${page}/..`, `/${home}`)}.md`}#${anchor.replaceAll(".", "")})`;
  };
  const groups = ["Required", "Optional", "Read-Only"].flatMap((use) => {
    const lines = Object.entries(attributes)
      .filter(([, one]) => useOf(one) === use)
      .map(lineOf);
    return lines.length > 0 ? [`${use}:`, lines.join("\n")] : [];
  });
  return [
    ...groups,
    ...below.flatMap(([nested, name]) => [`### \`${name}\``, ...sectionsOf(page, nested, `${name}.`)]),
  ];
}

/** Each is an addition to the first configuration, which is the provider's own example. */
function exampleOf(page: string): string[] {
  const path = page === "index" ? "examples/terraform/main.tf" : `scripts/generate/terraform-examples/${page}.tf`;
  return ["## Example Usage", `\`\`\`terraform\n${readFileSync(path, "utf8")}\`\`\``];
}

function importOf(page: string): string[] {
  if (!page.startsWith("resources/")) return [];
  const type = page.replace("resources/", "externalsecrets_");
  const [isSet, identity] = [type === "externalsecrets_secret_set", IDENTITIES[type]];
  if (!identity && !isSet)
    return ["## Import", "It cannot be imported. Declare it, and adopt what exists if the plan asks for that."];
  const id = isSet ? "shop/orders,shop/billing" : identity?.attributes.namespace ? "shop/NAME" : "NAME";
  const notes = [
    "The next apply adopts what was imported. What another owner has claimed also needs `adopt_from`.",
    ...(isSet || type === "externalsecrets_secret"
      ? []
      : ["On the direct engine it has no object, and needs no import."]),
    ...(identity ? ["Terraform 1.12 also takes an `identity` in place of the `id`."] : []),
  ];
  return ["## Import", `\`\`\`terraform\nimport {\n  to = ${type}.NAME\n  id = "${id}"\n}\n\`\`\``, notes.join(" ")];
}

export function terraformFiles(): [string, string][] {
  const schema = Object.fromEntries(
    PAGES.map(([page, , { shape }]) => [page, Object.fromEntries(flattened(page, shape))]),
  );
  return [
    ["terraform/provider/schema.json", `${JSON.stringify(schema, null, 1)}\n`],
    ...PAGES.map(([page, title, { description, shape }]): [string, string] => {
      const front = `---\n# Generated by \`npm run generate\`.\npage_title: "${title}"\ndescription: ${JSON.stringify(description)}\n---`;
      return [
        `terraform/docs/${page}.md`,
        `${[front, `# ${title}`, description, ...exampleOf(page), "## Schema", ...sectionsOf(page, shape), ...importOf(page)].join("\n\n")}\n`,
      ];
    }),
  ];
}
