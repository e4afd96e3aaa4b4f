import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { toSecretValue } from "../../content/go/json.js";
import { List, type Value } from "../../content/go/values.js";
import { Fault } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { fieldsAt, pick, type RemoteFields, WebhookClient } from "./client.js";
import type { WebhookConfig } from "./schema.js";

/** ESO takes the first of a list, and rounds a number to a whole one, a half to the even. */
function bytesOf(value: Value | undefined): Bytes {
  if (value === undefined)
    throw new Fault({ kind: "missing", cause: "result.jsonPath gives an empty list", fix: "Correct it" });
  if (value instanceof List) return bytesOf(value.items[0]);
  if (typeof value !== "number") return toSecretValue(value);
  const whole = Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
  return (value < 0 ? "-" : "") + BigInt(Math.abs(whole));
}

export async function webhookReader(config: WebhookConfig, context: StoreContext): Promise<Reader> {
  const client = await WebhookClient.connect(config, context);
  const fieldsOf = ({ key, version = "", property = "" }: RemoteRef): RemoteFields => ({
    key: fromText(key),
    version: fromText(version),
    property: fromText(property),
    namespace: context.namespace,
  });
  const pathFor = (remote: RemoteFields): string =>
    toText(client.fill("result.jsonPath", config.result.jsonPath ?? "", remote));
  const valueIn = (answer: Bytes | undefined, remote: RemoteFields): Bytes | undefined => {
    if (answer === undefined) return undefined;
    const path = pathFor(remote);
    return path ? bytesOf(pick(answer, path)) : answer;
  };
  const ask = (remote: RemoteFields): Promise<Bytes | undefined> => {
    // Where only result.jsonPath uses the property, one request serves them all.
    const sent = [config.url, config.body ?? "", ...Object.values(config.headers ?? {})];
    return context.once(
      JSON.stringify(sent.map((template) => client.fill("url, body or headers", template, remote))),
      () => client.send(config.method ?? "GET", remote),
    );
  };

  return {
    read: async (ref) => valueIn(await ask(fieldsOf(ref)), fieldsOf(ref)),
    async extract(ref) {
      const answer = await ask(fieldsOf(ref));
      return answer === undefined ? undefined : fieldsAt(answer, pathFor(fieldsOf(ref)));
    },
    async open(key, { secretKey = "" }) {
      const remote = { remoteKey: fromText(key), secretKey: fromText(secretKey) };
      const asRead = { ...fieldsOf({ key }), ...remote };
      return {
        value: valueIn(await client.send("GET", asRead, ""), asRead),
        async write(value) {
          const body = config.body || "{{ index .remoteRef .remoteRef.remoteKey }}";
          const answer = await client.send(
            config.method ?? "POST",
            { ...remote, [remote.remoteKey]: value as Bytes },
            body,
          );
          if (answer === undefined)
            throw new Fault({
              kind: "unavailable",
              cause: "the webhook answered 404 to the push",
              fix: "Check its url",
            });
        },
        remove: async () => void (await client.send("DELETE", remote, "")),
      };
    },
  };
}
