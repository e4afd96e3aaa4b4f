// `terraform-provider-externalsecrets`. Terraform starts it several times in one command, so this file loads only what
// the handshake needs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Server, ServerCredentials, type sendUnaryData, status } from "@grpc/grpc-js";
import { newCertificate } from "./protocol/certificate.js";
import { METHODS, type Method } from "./protocol/methods.js";

const COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const MOST_MESSAGE_BYTES = 256 * 2 ** 20;
/** Terraform kills a provider two seconds after it has asked it to shut down. */
const SHUTDOWN_MS = 1800;

const { TF_PLUGIN_MAGIC_COOKIE, PLUGIN_CLIENT_CERT, PLUGIN_UNIX_SOCKET_DIR } = process.env;
if (TF_PLUGIN_MAGIC_COOKIE !== COOKIE) {
  console.error("This is a provider. Terraform or OpenTofu starts it, once it is installed as the manual says.");
  process.exit(1);
}

let service: typeof import("./service.js") | undefined;
const server = new Server({ "grpc.max_receive_message_length": MOST_MESSAGE_BYTES, "grpc.enable_channelz": 0 });

function serve(path: string, answer: (request: Buffer) => Promise<Uint8Array>): void {
  const handler = ({ request }: { request: Buffer }, reply: sendUnaryData<Uint8Array>): void =>
    void answer(request).then(
      (response) => reply(null, response),
      () => reply({ code: status.INTERNAL, details: "the request could not be read" }),
    );
  server.register(
    path,
    handler,
    (bytes: Uint8Array) => Buffer.from(bytes),
    (bytes: Buffer) => bytes,
    "unary",
  );
}

for (const method of Object.keys(METHODS) as Method[]) {
  serve(`/tfplugin6.Provider/${method}`, async (request) => {
    if (method === "GetProviderSchema" || method === "GetResourceIdentitySchemas")
      return Buffer.from(
        (require("./encoded-schema.js") as typeof import("./encoded-schema.js")).base64[method],
        "base64",
      );
    service ??= require("./service.js") as typeof import("./service.js");
    return service.answer(method, request);
  });
}
serve("/plugin.GRPCController/Shutdown", async () => {
  await Promise.race([service?.shutDown(), sleep(SHUTDOWN_MS)]);
  setImmediate(() => process.exit(0));
  return new Uint8Array();
});

// A terminal or a cancelled job signals the whole process group. The writes that are under way must end whole.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => service?.stop());
// Node.js would print the error, and its text may hold a value.
process.on("uncaughtException", () => process.exit(1));
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.exit(1), 250);

const folder =
  process.platform === "win32" ? undefined : mkdtempSync(join(PLUGIN_UNIX_SOCKET_DIR ?? tmpdir(), "plugin"));
process.on("exit", () => folder && rmSync(folder, { recursive: true, force: true }));
const socket = folder && join(folder, "socket");
const own = PLUGIN_CLIENT_CERT ? newCertificate() : undefined;
const credentials = own
  ? ServerCredentials.createSsl(
      Buffer.from(PLUGIN_CLIENT_CERT ?? ""),
      [{ private_key: own.key, cert_chain: own.pem }],
      true,
    )
  : ServerCredentials.createInsecure();
server.bindAsync(socket ? `unix:${socket}` : "127.0.0.1:0", credentials, (error, port) => {
  if (error) {
    console.error(
      `The provider cannot listen on ${socket ?? "a loopback port"}. Point TMPDIR at a short path that you may write to.`,
    );
    process.exit(1);
  }
  const address = socket ? `unix|${socket}` : `tcp|127.0.0.1:${port}`;
  console.log(`1|6|${address}|grpc|${own?.der.toString("base64").replace(/=+$/, "") ?? ""}`);
});
