#!/usr/bin/env node
// Written so that any Node.js can read it, unlike the bundle.
const version = process.versions.node.split(".").map(Number);
if (version[0] < 20 || (version[0] === 20 && version[1] < 19)) {
  console.error(`pulumi-resource-external-secrets needs Node.js 20.19 or later, and PATH has ${process.version}.`);
  process.exit(1);
}
require("./bundle.js");
