// `pulumi-resource-external-secrets`: the exports of index.ts, for Pulumi's other languages.
import * as components from "../index.js";
import { notices } from "../providers/notices.js";
import { host } from "../runtime/run/plugin-hooks.js";
import { servedChildren } from "./child-resources.js";
import { Plugin } from "./component-calls.js";
import { constructing } from "./construct.js";
import type { PackageSchema } from "./package.js";
import schema from "./schema.json";
import { logToEngine, serve, watchProviderName } from "./server.js";

const plugin = new Plugin(schema, watchProviderName());
host.plugin = plugin;
notices.show = logToEngine;

void serve(
  {
    version: schema.version,
    getSchema: async () => JSON.stringify(schema),
    construct: constructing(plugin, schema as PackageSchema, components),
    cancel: () => plugin.close(),
    ...servedChildren(),
  },
  plugin.onUncaught,
);
