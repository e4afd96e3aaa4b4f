// Seeded paths, rewrites and templates, built so that most of them give a value.
import { seeded } from "../support/random.js";

const { below, chance, pick } = seeded(5);
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

function path() {
  const condition = () =>
    pick([
      `age${pick(["<", ">", ">=", "==", "!="])}${pick([44, 47, 50])}`,
      `last${pick(["==", "!=", "%", "<"])}"${pick(["Murphy", "C*", "D"])}"`,
      "vip",
      'nets.#(=="ig")',
    ]);
  const field = () => pick(["first", "age", "nets", "nets.1", "nets.#", "vip", "l*", "{first,vip}", "[age,last]"]);
  const heads = [
    () =>
      `friends.${pick(["0", "2", "#", `#(${condition()})`, `#(${condition()})#`])}${pick([".", ".", "|"])}${field()}`,
    () => `${pick(["name", "a", "n*", "?"])}.${pick(["first", "b", "c", "c.1", "c.#", "*"])}`,
    () => pick(["kids", "friends.#.nets", "a.c", "name"]),
  ];
  return (
    pick([heads[0], ...heads])() +
    times(
      below(3),
      () => pick([".", "|"]) + pick(["@reverse", "@flatten", "@values", "@keys", "@ugly", "@this", "0", "#"]),
    ).join("")
  );
}

/** Each target keeps the whole match, so that no two keys collide: ESO would keep one of them at random. */
function rewrite() {
  const atom = () =>
    pick(["[a-m]", "\\w", ".", "(e|r)", "(?P<n>[^o])", "o", "\\b", "(?i:U)"]) + pick(["", "", "+", "*", "?", "+?"]);
  const part = () => pick(["-", "x", "${1}", "$1.", "${n}", "$9.", "_"]);
  return [
    pick(["", "^"]) +
      times(1 + below(2), atom)
        .join("")
        .replace(/(<n>.*)\?P<n>/, "$1"),
    `${part()}\${0}${part()}`,
  ];
}

function text(depth: number): string {
  if (depth === 0)
    return pick([".text", ".words", ".awkward", ".number", ".empty", '"é ü"', "$d.name.last", "(b64dec .binary)"]);
  const inner = () => text(depth - 1);
  return pick([
    () =>
      `(${inner()} | ${pick(["upper", "lower", "title", "trim", "quote", "squote", "b64enc", "b32enc", "toJson", "toYaml", "urlquery", "html", "js", "sha1sum", "untitle"])})`,
    () => `(${pick(["trunc", "indent", "repeat", "wrap", "abbrev"])} ${below(9)} ${inner()})`,
    () =>
      `(printf "%${pick(["", "-", "+"])}${pick(["", "12", ".4"])}${pick(["s", "q", "v", "x", "d"])}" ${chance(0.6) ? inner() : number(depth - 1)})`,
    () =>
      `(${pick(["replace", "regexReplaceAll"])} ${pick(['"o"', '" "', '"l+"'])} ${inner()} ${pick(['"_"', ".text"])})`,
    () => `(${pick(["default", "cat", "print", "trimPrefix"])} ${inner()} ${inner()})`,
    () => `(${list(depth - 1)} | ${pick(['join ","', "toJson", "toString", "toYaml", "toPrettyJson"])})`,
  ])();
}

function number(depth: number): string {
  if (depth === 0) return pick(["7", "-3", "2.5", "$d.age", "$d.ratio", "1e6", "0.000012"]);
  return chance(0.3)
    ? `(len ${text(depth - 1)})`
    : `(${pick(["add", "sub", "mul", "max", "addf", "mulf", "divf"])} ${number(depth - 1)} ${number(0)})`;
}

function list(depth: number): string {
  if (depth === 0) return pick(["$l", "$d.kids", "$d.a.c", "(until 3)"]);
  return pick([
    () => `(list ${text(depth - 1)} ${number(depth - 1)} (dict "k" ${text(depth - 1)}))`,
    () => `(splitList ${pick(['" "', '"o"'])} ${text(depth - 1)})`,
    () => `(${pick(["reverse", "uniq", "compact", "sortAlpha", "rest"])} ${list(depth - 1)})`,
  ])();
}

function template() {
  return pick([
    () => `{{ ${text(3)} }}`,
    () => `a {{- ${text(2)} }} {{ ${number(2)} -}} b`,
    () => `{{ range $i, $e := ${list(2)} }}{{ $i }}={{ $e }};{{ else }}none{{ end }}`,
    () => `{{ with ${text(2)} }}[{{ . }}]{{ else }}{{ ${number(1)} }}{{ end }}`,
  ])();
}

export const generated = () => ({
  paths: times(150, path),
  rewrites: times(60, rewrite),
  templates: times(250, template),
});
