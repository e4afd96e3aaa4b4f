import { type Bytes, compare, fromText } from "../../content/go/bytes.js";
import { convertKeys } from "../../content/keys.js";
import { valueAt } from "../../content/path/index.js";
import { invalid } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { Reader } from "../backend.js";
import { fieldsAsWritten, nameTest } from "../values.js";
import type { FakeConfig } from "./schema.js";

export function fakeReader({ data }: FakeConfig): Reader {
  const id = (key: string, version = ""): string => JSON.stringify([key, version]);
  const values = new Map(data.map(({ key, version, value }) => [id(key, version), fromText(value)]));
  const read = async ({ key, version, property }: RemoteRef): Promise<Bytes | undefined> => {
    const value = values.get(id(key, version));
    return value !== undefined && property ? valueAt(value, fromText(property)) : value;
  };
  return {
    read,
    async extract(ref) {
      const json = await read(ref);
      return json === undefined ? undefined : fieldsAsWritten(json, ref);
    },
    async find({ name, conversionStrategy }) {
      if (!name) throw invalid("a fake store finds by name only", "Set find.name.regexp");
      const matches = nameTest({ name });
      const oldestFirst = data
        .filter(({ key }) => matches(key))
        .sort((a, b) => compare(a.version ?? "", b.version ?? ""));
      return convertKeys(
        new Map(oldestFirst.map(({ key, value }) => [fromText(key), fromText(value)])),
        conversionStrategy,
      );
    },
  };
}
