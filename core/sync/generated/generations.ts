// What a claim says of a Secret's generated values: their ids, their version and the keys that hold them.

import type { Values } from "../../content/keys.js";
import { idOf } from "../../kube/objects.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { defined } from "../../schema/shapes.js";
import type { GeneratedEntry, Generations } from "../claims/claims.js";
import { Backing } from "./backing.js";
import type { Decision } from "./decide.js";
import { layoutOfTemplates } from "./inputs.js";
import { keyOfInput, previousOf } from "./slot.js";
import { type Home, isRaised, rotatesAt } from "./value.js";

export function generationsIn(data: Values, secret: DeclaredSecret, home: Home, decisions: Decision[]): Generations {
  const values = decisions.flatMap(({ slot, value }) => (value ? { slot, value } : []));
  const entries = values.map(({ slot, value: { id, fields, isFirst } }): GeneratedEntry => {
    const at = [...fields].flatMap(([field, text]) => {
      const own = keyOfInput(secret.spec, slot.fields?.get(field)?.input ?? field) ?? "";
      const key =
        data.get(own) === text
          ? own
          : [...data].find((one) => one[1] === text && !one[0].endsWith(previousOf("")))?.[0];
      return key === undefined ? [] : [[field, key]];
    });
    return defined({
      id,
      name: slot.name,
      isFirst,
      at: Object.fromEntries(at),
      partial: at.length < fields.size || undefined,
    });
  });
  const newest = values
    .map(({ value }) => value)
    .reduce((a, b) => (isRaised(b, a) || (a.version === b.version && b.since > a.since) ? b : a));
  return defined({
    version: newest.version,
    past: newest.past,
    since: Math.max(...values.map(({ value }) => value.since)),
    rotates: secret.generated?.rotateAfter
      ? Math.min(...values.map(({ value }) => rotatesAt(secret, value)))
      : undefined,
    layout: entries.some(({ partial }) => partial) ? layoutOfTemplates(secret) : undefined,
    keptIn: secret.generated?.keepIn,
    backing: secret.sharedAs && home instanceof Backing ? idOf(home.ref) : undefined,
    entries,
  });
}
