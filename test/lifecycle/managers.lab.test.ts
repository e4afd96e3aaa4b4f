// A manager that keeps no mark, through the real Pulumi: only the stack's record says which value is ours.
import { it } from "vitest";
import { startBitwarden } from "../stand-ins/bitwarden.js";
import { startOnePassword } from "../stand-ins/onepassword.js";
import { decode, leaksOf, textOf } from "../support/cluster.js";
import { evaluate, storeOf } from "../support/direct.js";
import { living, uidOf } from "../support/life.js";
import { THOROUGH } from "../support/thorough.js";

it.concurrent.for([startOnePassword, startBitwarden])(
  "%o: a failure, a rename, a rotation and a destroy",
  THOROUGH,
  async (start, { expect }) => {
    const { provider, server, put, isRead } = await start();
    const v = put("app", "canary-of-app");
    const program = (version: string, name = "out") => ({
      secrets: { app: { data: { v } }, db: { generate: { password: {}, version } } },
      pushes: { [name]: { secret: "db", data: { password: "db" }, deletionPolicy: "Delete" } },
    });
    const { ns, stack, edit } = await living(() => ({ store: { provider, retrySettings: { maxRetries: 0 } } }));
    const pushed = async () => {
      const [data] = await evaluate(storeOf(provider), [{ data: { password: "db" } }]);
      return data instanceof Error ? data.kind : decode(data);
    };
    let said = await edit(program("1")).up();
    const [first, uid] = [await textOf(ns, "db"), await uidOf(ns, "app")];
    expect([await pushed(), await textOf(ns, "app")]).toEqual([first, { v: "canary-of-app" }]);

    server.spoil = (request) => (isRead(request) ? { status: 503, body: "canary-of-app" } : undefined);
    said += await edit(program("1")).failingUp();
    server.spoil = undefined;
    said += await edit(program("1", "renamed")).up();
    expect(await pushed()).toEqual(first);
    said += await edit(program("2", "renamed")).up();
    const second = await textOf(ns, "db");
    expect([await pushed(), await uidOf(ns, "app")]).toEqual([second, uid]);
    expect(second).not.toEqual(first);

    said += await stack.pulumi("stack", "export", "--show-secrets");
    expect(["canary-of-app", first.password, second.password].flatMap((value) => leaksOf(value, said))).toEqual([]);
    await stack.pulumi("destroy", "--yes");
    expect(await pushed()).toBe("missing");
    server.close();
  },
);
