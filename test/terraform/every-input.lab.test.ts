// Each input of the schema in turn: misspelt, and marked as sensitive.

import { it } from "vitest";
import {
  type Block,
  DATA_SOURCES,
  EPHEMERAL_RESOURCES,
  PROVIDER,
  RESOURCES,
} from "../../terraform/provider/schema/blocks.js";
import { type Attribute, innermost } from "../../terraform/provider/schema/shape.js";
import { startServer } from "../lab/proxy.js";
import { leaksOf } from "../support/cluster.js";
import { THOROUGH } from "../support/thorough.js";
import { block, extract, provider, start } from "./configs.js";
import { TOOLS, type Tool, Workspace } from "./workspace.js";

const BLOCKS = {
  resource: RESOURCES,
  data: DATA_SOURCES,
  ephemeral: EPHEMERAL_RESOURCES,
  provider: { externalsecrets: PROVIDER },
};

/** For each attribute of each object below the shape, once: a way to put a value there. */
function* placesIn(shape, seen: Set<object>) {
  if (shape.is === "object" && !seen.has(shape.attributes)) {
    seen.add(shape.attributes);
    for (const [name, attribute] of Object.entries<Attribute>(shape.attributes)) {
      if ((attribute.isComputed && !attribute.field) || attribute.isBlock) continue;
      yield { name, shape: attribute.shape, put: (value, key = name) => ({ [key]: value }) };
      for (const inner of placesIn(attribute.shape, seen))
        yield { ...inner, put: (...args) => ({ [name]: inner.put(...args) }) };
    }
  }
  for (const inner of "of" in shape ? placesIn(shape.of, seen) : [])
    yield {
      ...inner,
      put: (...args) =>
        ({ list: [inner.put(...args)], map: { a: inner.put(...args) } })[shape.is] ?? inner.put(...args),
    };
}

function leastOf(shape) {
  if (shape.is === "dynamic") return leastOf(shape.of);
  if (shape.is === "store") return 'store:{"kind":"ClusterSecretStore","name":"a"}';
  if (shape.is !== "object") return { list: [], map: {} }[shape.is] ?? "a";
  return Object.fromEntries(
    Object.entries<Attribute>(shape.attributes).flatMap(([name, one]) =>
      one.isRequired ? [[name, leastOf(one.shape)]] : [],
    ),
  );
}

/** One block for each place, with what `fill` puts there. */
async function withBlocks(tool: Tool, kinds: string[], fill: (place, index: number) => object | undefined) {
  const [workspace, seen, config] = [await Workspace.create(tool), new Set<object>(), {}];
  let count = 0;
  for (const kind of kinds)
    for (const [type, { shape }] of Object.entries<Block>(BLOCKS[kind]))
      for (const place of placesIn(shape, seen)) {
        const filled = fill(place, count);
        if (!filled) continue;
        const [label, body] = [`b${count++}`, { ...leastOf(shape), ...filled }];
        config[kind] ??= {};
        config[kind][type] =
          kind === "provider"
            ? [...(config[kind][type] ?? []), { ...body, alias: label }]
            : { ...config[kind][type], [label]: body };
      }
  // Terraform passes over a provider that nothing uses.
  const users = (config.provider?.externalsecrets ?? []).map(
    ({ alias }) =>
      `resource "externalsecrets_namespace" "${alias}" {\nname = "a"\nprovider = externalsecrets.${alias}\n}`,
  );
  return {
    workspace: workspace.write(JSON.stringify(config, null, 1), "all.tf.json").write(users.join("\n"), "users.tf"),
    count,
  };
}

for (const tool of TOOLS)
  it.concurrent(
    `${tool} refuses each key of the schema when it is misspelt`,
    tool === "terraform" ? { ...THOROUGH, timeout: 600_000 } : {},
    async ({ expect }) => {
      let all = 0;
      // Terraform itself refuses those of a block, and asks no provider once it has.
      for (const [kinds, isNested] of [
        [["resource", "data", "ephemeral"], true],
        [["provider"], true],
        [["resource", "data", "ephemeral"], false],
      ] as const) {
        const wrong: string[] = [];
        const { workspace } = await withBlocks(tool, [...kinds], ({ name, put }, index) => {
          const filled = put("x", `${name}_${index}`);
          if (`${name}_${index}` in filled === isNested) return undefined;
          wrong.push(`${name}_${index}`);
          return filled;
        });
        const { diagnostics } = JSON.parse((await workspace.run(["validate", "-json"])).stdout);
        const said = diagnostics.map(({ detail }) => detail).join();
        expect(wrong.filter((name) => !said.includes(`"${name}"`))).toEqual([]);
        all += wrong.length;
      }
      expect(all).toBeGreaterThan(900);
    },
  );

const MARKED = "s3nsitive.example";
const VARIABLE = `\nlocals { marked = sensitive("${MARKED}") }`;

it.concurrent.for(TOOLS)("%s prints no input that is marked as sensitive, but for names", async (tool, { expect }) => {
  const isName = (name: string) => /(^|_)(name|namespaces?|keys?|property|secret)$/.test(name);
  const { workspace, count } = await withBlocks(tool, ["resource"], ({ name, shape, put }, index) => {
    const value = { string: "${local.marked}", list: ["${local.marked}"], map: { a: "${local.marked}" } }[shape.is];
    const filled = value && innermost(shape).is === "string" && !isName(name) ? put(value) : undefined;
    return filled && JSON.parse(JSON.stringify(filled).replaceAll('"a"', `"a${index}"`));
  });

  workspace.write(provider("marked") + VARIABLE);
  const { said } = await workspace.run(["plan"]);
  expect([count > 250, said.match(/Error: /g).length > 100, said.includes(MARKED)]).toEqual([true, true, false]);
});

it.concurrent.for(TOOLS)(
  "%s prints no sensitive setting of a store, in a plan or when its manager refuses",
  async (tool, { expect }) => {
    const { ns, workspace } = await start(tool);
    const manager = await startServer(({ path }) =>
      path.includes("good") ? { status: 200, body: '{"a":"1"}' } : { status: 403 },
    );
    const use = (key: string) =>
      workspace.write(`${provider(ns) + VARIABLE}
resource "externalsecrets_store" "vault" {
  name      = "hook"
  namespace = "${ns}"
  webhook   = { url = sensitive("${manager.url}/{{ .remoteRef.key }}?t=\${local.marked}"), headers = { X-Api-Key = local.marked }, result = {} }
}${block("secret", "db", 'name = "db"', extract(key), 'template = { merge_policy = "Merge", data = { b = local.marked } }')}`);
    const said = [
      await use("good").must("plan", "-out=saved"),
      await workspace.must("show", "saved"),
      await workspace.must("apply", "saved"),
      await use("bad").failing("apply", "-auto-approve"),
    ].join();
    expect([
      leaksOf(MARKED, said),
      said.includes(manager.url),
      said.includes("the webhook at (webhook.url) answered 403"),
    ]).toEqual([[], false, true]);
    await manager.close();
  },
);
