// Semantic versions, as Masterminds/semver reads them. npm's semver reads ranges and prereleases by other rules.
import { spend } from "../../go/budget.js";
import { type Bytes, compare } from "../../go/bytes.js";
import { Dict, Sized, Struct, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, type TemplateFunction } from "./signature.js";

interface Version {
  numbers: bigint[];
  prerelease: string;
  metadata: string;
  original: string;
}

const SUFFIXES = String.raw`(?:-([\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*))?(?:\+([\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*))?`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIXES}$`);
const PATTERN = String.raw`v?([\dxX*]+)(?:\.([\dxX*]+))?(?:\.([\dxX*]+))?${SUFFIXES}`;
const CONDITION = new RegExp(`^(!=|>=|=>|<=|=<|~>|[=><~^]?)${PATTERN}$`);
const LONGEST = 1000;

function parseVersion(original: Bytes): Version {
  const [whole, major = "", minor = "0", patch = "0", prerelease = "", metadata = ""] =
    VERSION.exec(original.length > LONGEST ? "" : original) ?? [];
  const numbers = [major, minor, patch].map(BigInt);
  if (!whole || /(^|\.)0\d+(\.|$)/.test(prerelease) || numbers.some((one) => one >> 64n > 0n))
    refuse("the value is not a semantic version");
  return { numbers, prerelease, metadata, original };
}

function compareIdentifiers(a: string, b: string): number {
  const rank = (one: string): number => (one === "" ? 0 : /^\d+$/.test(one) ? 1 : 2);
  return rank(a) - rank(b) || (rank(a) === 1 ? a.length - b.length : 0) || compare(a, b);
}

/** Compares the first `places` numbers. */
const compareNumbers = (a: Version, b: Version, places = 3): number =>
  a.numbers
    .slice(0, places)
    .map((one, index) => Math.sign(Number(one - (b.numbers[index] ?? 0n))))
    .find(Boolean) ?? 0;

function compareVersions(a: Version, b: Version): number {
  const [left, right] = [a.prerelease.split("."), b.prerelease.split(".")];
  const byPart = [...left, ...right].map((_, index) => compareIdentifiers(left[index] ?? "", right[index] ?? ""));
  const byRelease = Number(!a.prerelease) - Number(!b.prerelease);
  return Math.sign(compareNumbers(a, b) || byRelease || (byPart.find(Boolean) ?? 0));
}

interface Condition {
  operator: string;
  bound: Version;
  /** How many numbers stand before the first wildcard. */
  places: number;
}

function parseCondition(text: string): Condition {
  const [, operator = "", major, minor, patch, prerelease] =
    CONDITION.exec(text) ?? refuse("the constraint is not valid", 'Write it as ">=1.2, <2" or "^1.2"');
  const places = [major, minor, patch, undefined].findIndex((one) => /^[xX*]$/.test(one ?? "*"));
  const numbers = [major, minor, patch].map((one, index) => (index < places ? one : 0));
  return { operator, places, bound: parseVersion(numbers.join(".") + (prerelease ? `-${prerelease}` : "")) };
}

function meets(version: Version, { operator, bound, places }: Condition): boolean {
  const order = compareVersions(version, bound);
  const within = (count: number): boolean => order >= 0 && compareNumbers(version, bound, count) === 0;
  const firstNonZero = bound.numbers.findIndex(Boolean) + 1;
  const isPartial = places === 1 || places === 2;
  const tilde = within(firstNonZero === 0 && !isPartial ? 0 : places === 1 ? 1 : 2);
  switch (operator) {
    case "!=":
      if (!isPartial) return order !== 0;
      return compareNumbers(version, bound, places) !== 0 || (places === 2 && version.prerelease !== bound.prerelease);
    case ">":
      return (isPartial ? compareNumbers(version, bound, places) : order) > 0;
    case "<":
      return order < 0;
    case ">=":
    case "=>":
      return order >= 0;
    case "<=":
    case "=<":
      return (places < 3 ? compareNumbers(version, bound, places || 2) : order) <= 0;
    case "~":
    case "~>":
      return tilde;
    case "^":
      return within(firstNonZero || places || 3);
    default:
      return places < 3 ? tilde : order === 0;
  }
}

function satisfies(constraint: Bytes, text: Bytes): boolean {
  if (constraint.length > LONGEST) refuse("the constraint is too long");
  spend(constraint.length);
  const alternatives = constraint.split("||").map((all) =>
    all
      .replace(/([^\s,]+)\s+-\s+([^\s,]+)/g, ">=$1 <=$2")
      .replace(/([=><~^])\s+/g, "$1")
      .trim()
      .split(/\s*,\s*|\s+/)
      .map(parseCondition),
  );
  const version = parseVersion(text);
  // A prerelease meets only an alternative that names one.
  return alternatives.some(
    (all) =>
      (!version.prerelease || all.some(({ bound }) => bound.prerelease)) && all.every((one) => meets(version, one)),
  );
}

const textOf = ({ numbers, prerelease, metadata }: Version): string =>
  numbers.join(".") + (prerelease && `-${prerelease}`) + (metadata && `+${metadata}`);

class VersionValue extends Struct {
  constructor(readonly version: Version) {
    super("*semver.Version", new Dict(), textOf(version));
  }
}

function increased({ numbers, prerelease, original }: Version, place: number): Value {
  // The release of a prerelease is its next patch.
  const step = place === 2 && prerelease ? 0n : 1n;
  const next = numbers.map((one, index) => (index < place ? one : index === place ? one + step : 0n));
  return new VersionValue(parseVersion((original.startsWith("v") ? "v" : "") + next.join(".")));
}

/** Undefined for a value that is not a version. */
export function versionMethods(receiver: Value): Map<string, TemplateFunction> | undefined {
  if (!(receiver instanceof VersionValue)) return undefined;
  const { version } = receiver;
  const comparing = (result: (order: number) => Value): TemplateFunction =>
    fn(["any"], (other) =>
      result(compareVersions(version, other instanceof VersionValue ? other.version : refuse("it takes a version"))),
    );
  const parts = ["Major", "Minor", "Patch"].flatMap((name, place): [string, TemplateFunction][] => [
    [name, fn([], () => new Sized(version.numbers[place] ?? 0n, "uint64"))],
    [`Inc${name}`, fn([], () => increased(version, place))],
  ]);
  return new Map([
    ...parts,
    ["Prerelease", fn([], () => version.prerelease)],
    ["Metadata", fn([], () => version.metadata)],
    ["Original", fn([], () => version.original)],
    ["String", fn([], () => textOf(version))],
    ["Compare", comparing(BigInt)],
    ["Equal", comparing((order) => order === 0)],
    ["LessThan", comparing((order) => order < 0)],
    ["LessThanEqual", comparing((order) => order <= 0)],
    ["GreaterThan", comparing((order) => order > 0)],
    ["GreaterThanEqual", comparing((order) => order >= 0)],
  ]);
}

export const versions: Functions = {
  semver: fn(["string"], (text) => new VersionValue(parseVersion(text))),
  semverCompare: fn(["string", "string"], satisfies),
};
