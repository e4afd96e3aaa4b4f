// Go's regexp package, on re2js: the same syntax, and linear time.
import type { RE2JS } from "re2js";
import { invalid } from "../../schema/errors.js";
import { cached, lazy } from "../../schema/lazy.js";
import { checkSize, spend } from "./budget.js";
import { type Bytes, fromText, isAscii, runesOf, toText } from "./bytes.js";

const re2 = lazy(() => require("re2js") as typeof import("re2js"));
const compiled = new Map<Bytes, RE2JS>();

interface Match {
  start: number;
  end: number;
  group(name: string): Bytes;
}

/** For each UTF-16 position of the decoded text, the position in the bytes. */
function byteOffsets(subject: Bytes): (index: number) => number {
  if (isAscii(subject)) return (index) => index;
  const offsets = [0];
  let at = 0;
  for (const rune of runesOf(subject)) {
    at += rune.length;
    if (rune.length === 4) offsets.push(at);
    offsets.push(at);
  }
  return (index) => offsets[index] ?? subject.length;
}

export class Regexp {
  private readonly engine: RE2JS;

  constructor(pattern: Bytes) {
    if (compiled.size > 500) compiled.clear();
    try {
      this.engine = cached(compiled, pattern, () => re2().RE2JS.compile(toText(pattern)));
    } catch {
      throw invalid("it is not a valid RE2 expression", "Correct it; RE2 has no look-around and no back-references");
    }
  }

  static isValid(pattern: Bytes): boolean {
    try {
      return Boolean(new Regexp(pattern));
    } catch {
      return false;
    }
  }

  static ofText(pattern: string): Regexp {
    return new Regexp(fromText(pattern));
  }

  private *matches(subject: Bytes): Generator<Match> {
    spend(subject.length / 4);
    const matcher = this.engine.matcher(toText(subject));
    const offset = byteOffsets(subject);
    const names = new Map(Object.entries(this.engine.namedGroups() as Record<string, number>));
    const group = (name: string): Bytes => {
      const index = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : names.get(name);
      if (index === undefined || index > this.engine.groupCount() || matcher.start(index) < 0) return "";
      return subject.slice(offset(matcher.start(index)), offset(matcher.end(index)));
    };
    let previousEnd = -1;
    while (matcher.find()) {
      spend();
      const [start, end] = [offset(matcher.start()), offset(matcher.end())];
      // Go drops an empty match that touches the one before it.
      if (start !== end || start !== previousEnd) yield { start, end, group };
      previousEnd = end;
    }
  }

  test(subject: Bytes): boolean {
    return !this.matches(subject).next().done;
  }

  testText(subject: string): boolean {
    return this.test(fromText(subject));
  }

  /** A negative `most` finds all. */
  findAll(subject: Bytes, most: number): Bytes[] {
    const found: Bytes[] = [];
    for (const { start, end } of this.matches(subject)) {
      if (found.length === most) break;
      found.push(subject.slice(start, end));
    }
    return found;
  }

  /** Expands `$1` and `${name}` unless `literal`. A name takes every letter, digit and '_' that follows. */
  replaceAll(subject: Bytes, replacement: Bytes, literal = false): Bytes {
    let [result, copied] = ["", 0];
    for (const { start, end, group } of this.matches(subject)) {
      const expand = (all: string, bare?: string, braced?: string): Bytes =>
        all === "$$" ? "$" : group(bare ?? braced ?? "");
      result += subject.slice(copied, start);
      result += literal ? replacement : replacement.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, expand);
      checkSize(result.length);
      copied = end;
    }
    return result + subject.slice(copied);
  }

  split(subject: Bytes, most: number): Bytes[] {
    if (most === 0) return [];
    if (subject === "" && this.engine.pattern() !== "") return [""];
    const parts: Bytes[] = [];
    let [from, lastStart] = [0, 0];
    for (const { start, end } of this.matches(subject)) {
      if (most > 0 && parts.length >= most - 1) break;
      if (end !== 0) parts.push(subject.slice(from, start));
      [from, lastStart] = [end, start];
    }
    return lastStart === subject.length ? parts : [...parts, subject.slice(from)];
  }
}
