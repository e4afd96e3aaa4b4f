// Runs one container, in namespaces that `unshare` has made for it. Its argument is the JSON of `Sandbox` in pod.ts.
const { execFileSync, spawn } = require("node:child_process");
const { constants } = require("node:os");
const { relay } = require("./relay.cjs");

const { root, binds, isReadOnly, relays, user, group, command, env } = JSON.parse(process.argv[2]);
const mount = (...args) => execFileSync("mount", args);

mount("--bind", root, root);
for (const [from, to] of binds) mount("--rbind", from, to);
if (isReadOnly) mount("-o", "remount,bind,ro", root);
if (relays) execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
for (const [from, to] of relays ?? []) relay(from, to);

const unshare = execFileSync("sh", ["-c", "command -v unshare"], { encoding: "utf8" }).trim();
const inside = [`--map-user=${user}`, `--map-group=${group}`, `--root=${root}`, "--wd=/", "--", ...command];
const child = spawn(unshare, inside, { env, stdio: ["ignore", 1, 2] });
process.on("SIGTERM", () => child.kill());
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
