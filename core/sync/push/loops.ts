// A Secret may be pulled from the very key that it is pushed to, by itself or through others. That is harmless where
// the values come to rest. This runs such a loop on stand-ins, so it needs no manager.

import { isDeepStrictEqual } from "node:util";
import type { RemoteValue } from "../../backends/backend.js";
import { Chance, SEED_BYTES } from "../../content/chance.js";
import { type Fetched, makeContent } from "../../content/content.js";
import { type Bytes, fromText } from "../../content/go/bytes.js";
import { parseJson, toSecretValue } from "../../content/go/json.js";
import { Dict, type Value } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { listOf } from "../../schema/errors.js";
import { conflict } from "../claims/ownership.js";
import { type Graph, placeRead, type WriteNode, writesOf } from "../run/graph.js";
import type { Sourced } from "../sources/admission.js";
import { withTemplate } from "./source.js";
import { partOf, pieceOf, withPiece } from "./values.js";

/** It is valid base64 too. */
const STAND_IN = "c3RhbmQtaW4=";
const SPARE_ROUNDS = 3;

type Remote = Map<string, RemoteValue>;

function contentOf(sourced: Sourced, remote: Remote): Values {
  const { secret } = sourced;
  const { data = [], dataFrom = [], target } = secret.spec;
  const text = (value: Value | undefined): Bytes => (value === undefined ? STAND_IN : toSecretValue(value));
  // Whatever else an extracted key holds, the template may name it.
  const named = [...JSON.stringify(target?.template ?? {}).matchAll(/\.(\w+)/g)].map(
    ([, name = ""]) => [name, STAND_IN] as const,
  );
  const fetched: Fetched = {
    data: data.map(({ remoteRef, sourceRef }) =>
      text(partOf(remote.get(placeRead(sourced, remoteRef, sourceRef?.storeRef)), remoteRef.property)),
    ),
    dataFrom: dataFrom.map(({ extract, sourceRef }, index) => {
      const value = extract && partOf(remote.get(placeRead(sourced, extract, sourceRef?.storeRef)), extract.property);
      const fields = typeof value === "string" ? parseJson(value) : value;
      const own = fields instanceof Dict ? [...fields].map(([name, field]) => [name, text(field)] as const) : [];
      return new Map([...(index === 0 ? named : []), ...own]);
    }),
    templateFrom: (target?.template?.templateFrom ?? []).map(({ literal }) =>
      literal ? [{ source: fromText(literal) }] : [],
    ),
  };
  const chance = (): Chance => new Chance(Buffer.alloc(SEED_BYTES), 0);
  return makeContent(secret, fetched, { hidden: chance(), visible: chance() }).data;
}

/** Throws if the push is part of a loop that never comes to rest. */
export function checkLoop(chain: Graph, own: WriteNode): void {
  const sourcesOf = (write: WriteNode): Sourced[] => chain.sourcesOf(write).flatMap(({ sourced }) => sourced ?? []);
  const comesToRest = (loop: WriteNode[]): boolean => {
    const remote: Remote = new Map();
    for (let round = 0; round < loop.length + SPARE_ROUNDS; round++) {
      const before = new Map(remote);
      for (const pushing of loop) {
        const { template } = pushing.push.spec;
        const pulled = new Map(sourcesOf(pushing).flatMap((sourced) => [...contentOf(sourced, remote)]));
        const data = template ? withTemplate(pushing.push, pulled, []).data : pulled;
        for (const { place, entry, rules } of writesOf(pushing))
          remote.set(place, withPiece(remote.get(place), pieceOf(entry, data, rules, undefined), rules));
      }
      if (isDeepStrictEqual(before, remote)) return true;
    }
    return false;
  };

  // A push that never overwrites ends any loop through it, and no other.
  const loop = chain.upstreamOf(own, ({ push }) => push.spec.updatePolicy !== "IfNotExists");
  try {
    if (!loop.has(own) || comesToRest([...loop])) return;
  } catch {
    // A template that needs real values shows nothing on stand-ins.
    return;
  }
  const cause = `${listOf(sourcesOf(own).map(({ secret }) => secret.resource))} is pulled from what this pushes, and changes it, so the value would change in every run`;
  throw conflict(cause, 'Push to another key or property, or set updatePolicy "IfNotExists"');
}
