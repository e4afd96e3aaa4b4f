// `pulumi-resource-external-secrets`: the exports of index.ts, for Pulumi's other languages.
import * as components from "./index.js";
import type { PackageSchema } from "./plugin/package.js";
import schema from "./plugin/schema.json";
import { logToEngine, serve, watchProviderName } from "./plugin/server.js";
import { notices } from "./providers/notices.js";
import { servedChildren } from "./providers/served.js";
import { constructing } from "./runtime/construct.js";
import { host } from "./runtime/host.js";
import { Plugin } from "./runtime/plugin-host.js";

const plugin = new Plugin(schema.version, watchProviderName());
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
