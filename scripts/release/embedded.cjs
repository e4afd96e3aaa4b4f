// The entry of each executable. Its program is embedded in parts, each compiled ahead, and loaded when needed.
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { getAsset, getRawAsset } = require("node:sea");
const { Script } = require("node:vm");

const loaded = new Map();
/** For the SDKs that cannot be embedded, which a user may install beside the executable. */
const outside = createRequire(process.execPath);

function load(name) {
  if (!name.startsWith("./")) return outside(name);
  if (!loaded.has(name)) {
    const module = { exports: {} };
    loaded.set(name, module);
    const cachedData = new Uint8Array(getRawAsset(`${name}.cache`));
    const part = new Script(getAsset(name, "utf8"), { filename: name, cachedData }).runInThisContext();
    part(module.exports, load, module, process.execPath, dirname(process.execPath));
  }
  return loaded.get(name).exports;
}

load("./main.js");
