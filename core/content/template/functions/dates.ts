import type { Chance } from "../../chance.js";
import type { Bytes } from "../../go/bytes.js";
import { formatSeconds, parseDuration, parseTime, SECOND, Time } from "../../go/time.js";
import { int64, integerOf, Sized, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, type TemplateFunction } from "./signature.js";

const now = (chance: Chance): Time => new Time(BigInt(chance.now()) * 1_000_000n);

/** Anything but a time or a count of seconds means now. */
function timeOf(value: Value, chance: Chance): Time {
  const seconds = integerOf(value);
  return value instanceof Time ? value : seconds === undefined ? now(chance) : new Time(seconds * SECOND);
}

function formatIn(this: Chance, layout: Bytes, value: Value, zone = "UTC"): Bytes {
  const { nanos } = timeOf(value, this);
  return (zone === "UTC" || zone === "Local" ? new Time(nanos) : new Time(nanos).inZone(zone)).format(layout);
}

const shift = (time: Time, by: bigint): Time => new Time(time.nanos + by, time.offset, time.zone);

const UNITS: [string, bigint][] = [
  ["y", 31536000n],
  ["mo", 2592000n],
  ["d", 86400n],
  ["h", 3600n],
  ["m", 60n],
  ["s", 1n],
];

function durationRound(this: Chance, value: Value): string {
  let nanos = typeof value === "string" ? (parseDuration(value) ?? 0n) : value instanceof Sized ? value.value : 0n;
  if (value instanceof Time) nanos = now(this).nanos - value.nanos;
  const size = nanos < 0 ? -nanos : nanos;
  const unit = UNITS.find(([, seconds]) => size > seconds * SECOND);
  return unit ? `${size / (unit[1] * SECOND)}${unit[0]}` : "0s";
}

const dateInZone = fn(["string", "any", "string"], formatIn);
const dateModify = fn(["string", "time"], (by, time) => shift(time, parseDuration(by) ?? 0n));
const mustDateModify = fn(["string", "time"], (by, time) =>
  shift(time, parseDuration(by) ?? refuse("it needs a duration")),
);

export const dates: Functions = {
  now: fn([], function () {
    return now(this);
  }),
  date: fn(["string", "any"], formatIn),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: fn(["any"], function (value) {
    return formatIn.call(this, "2006-01-02", value);
  }),
  htmlDateInZone: fn(["any", "string"], function (value, zone) {
    return formatIn.call(this, "2006-01-02", value, zone);
  }),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  ago: fn(["any"], function (value) {
    return formatSeconds(BigInt(Math.round(Number(now(this).nanos - timeOf(value, this).nanos) / 1e9)));
  }),
  duration: fn(["any"], (value) => {
    const written = typeof value === "string" && /^[+-]?\d{1,18}$/.test(value) ? BigInt(value) : 0n;
    return formatSeconds(value instanceof Sized ? value.value : written);
  }),
  durationRound: fn(["any"], durationRound),
  toDate: fn(["string", "string"], (layout, text) => parseTime(layout, text) ?? Time.zero),
  mustToDate: fn(
    ["string", "string"],
    (layout, text) => parseTime(layout, text) ?? refuse("the value does not fit the layout"),
  ),
  unixEpoch: fn(["time"], (time) => String(time.unix)),
};

export function timeMethods(time: Time): ReadonlyMap<string, TemplateFunction> {
  const methods: Functions = {
    Format: fn(["string"], (layout) => time.format(layout)),
    String: fn([], () => String(time)),
    UTC: fn([], () => new Time(time.nanos)),
    Unix: fn([], () => int64(time.unix)),
    UnixMilli: fn([], () => int64(time.nanos / 1_000_000n)),
    UnixNano: fn([], () => int64(time.nanos)),
    Year: fn([], () => BigInt(time.wall.getUTCFullYear())),
    Day: fn([], () => BigInt(time.wall.getUTCDate())),
    Hour: fn([], () => BigInt(time.wall.getUTCHours())),
    Minute: fn([], () => BigInt(time.wall.getUTCMinutes())),
    Second: fn([], () => BigInt(time.wall.getUTCSeconds())),
    IsZero: fn([], () => time.nanos === Time.zero.nanos),
    Before: fn(["time"], (other) => time.nanos < other.nanos),
    After: fn(["time"], (other) => time.nanos > other.nanos),
  };
  return new Map(Object.entries(methods));
}
