// Pulumi runs a dynamic provider in a process of its own, which is given only what state would hold. So the program
// keeps the logins and the values, and the provider calls it back when Pulumi decides on a step. Neither a value nor a
// store's credential crosses this socket.
import { AsyncResource } from "node:async_hooks";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { asFault } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { type Answer, plainError, type Question } from "./state/format.js";

type Handler = (call: Question) => Promise<Answer>;

const handlers = new Map<string, Handler>();

async function answer(socket: Socket): Promise<void> {
  let reply: Answer;
  try {
    const chunks: Buffer[] = [];
    await once(
      socket.on("data", (chunk: Buffer) => chunks.push(chunk)),
      "end",
    );
    const call = JSON.parse(Buffer.concat(chunks).toString()) as Question;
    reply = (await handlers.get(call.ticket)?.(call)) ?? {
      error: "The program does not know this resource. Run Pulumi again.",
    };
  } catch (error) {
    reply = { error: asFault(error).message };
  }
  socket.end(JSON.stringify(reply));
}

const port = lazy(async () => {
  const server = createServer(
    { allowHalfOpen: true },
    (socket) => void answer(socket.on("error", () => socket.destroy())),
  );
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  return (server.unref().address() as AddressInfo).port;
});

/** The ticket is an address and an unguessable name. It is good until `close`, and never stored. */
export async function listen(handler: Handler): Promise<{ ticket: string; close(): void }> {
  // Bound to this async context, which is how Pulumi tells inline programs apart.
  const bound = AsyncResource.bind(handler);
  const ticket = `${await port()}:${randomBytes(18).toString("base64url")}`;
  handlers.set(ticket, bound);
  return { ticket, close: () => void handlers.delete(ticket) };
}

export async function callProgram(call: Question): Promise<Answer> {
  // The plugin is both program and provider.
  const own = handlers.get(call.ticket);
  if (own) return own(call).catch((error: unknown) => ({ error: asFault(error).message }));
  try {
    return JSON.parse(
      await text(connect(Number.parseInt(call.ticket, 10), "127.0.0.1").end(JSON.stringify(call))),
    ) as Answer;
  } catch {
    throw plainError("The program ended before this step did. Run `pulumi up` again to finish it.");
  }
}
