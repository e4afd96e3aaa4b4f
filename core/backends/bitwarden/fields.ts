// How ESO takes a Bitwarden secret apart: as YAML, of which JSON is a part, by the rules of go-yaml v3.
import { type Bytes, toText } from "../../content/go/bytes.js";
import { show } from "../../content/go/fmt.js";
import { Dict } from "../../content/go/values.js";
import { parseYaml, resolvePlain } from "../../content/go/yaml-read.js";
import { toYaml, V3 } from "../../content/go/yaml-write.js";
import type { Values } from "../../content/keys.js";
import { invalid, quote } from "../../schema/errors.js";

const DATE = /^\d{4}-\d\d?-\d\d?([Tt ]\d\d?:\d\d?:\d\d?|$)/;

export function fieldsOf(text: Bytes, key: string): Values {
  const resolve: typeof resolvePlain = (plain) => {
    if (DATE.test(plain)) throw invalid(`${quote(key)} holds a bare date, which ESO would rewrite`, "Put it in quotes");
    return /^(y|yes|on|n|no|off)$/i.test(plain) ? undefined : resolvePlain(plain);
  };
  const fields = parseYaml(toText(text), resolve);
  if (fields === null) return new Map();
  if (!(fields instanceof Dict))
    throw invalid(`${quote(key)} is not a YAML or JSON object`, "Extract only objects, or read it with data");
  return new Map([...fields].map(([name, value]) => [name, value instanceof Dict ? toYaml(value, V3) : show(value)]));
}
