// Go's time.Time and its layouts. The local zone is UTC, as in ESO's image.
import { durationMs } from "../../schema/shapes.js";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const LAYOUT_PART =
  /January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|_2(?!006)|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0+|9+)(?!\d)/g;
export const SECOND = 1_000_000_000n;

const pad = (value: number, width = 2): string => String(value).padStart(width, "0");

export class Time {
  static readonly zero = new Time(-62135596800n * SECOND);

  constructor(
    readonly nanos: bigint,
    /** Seconds east of UTC. */
    readonly offset = 0,
    readonly zone = "UTC",
  ) {}

  get fraction(): bigint {
    return ((this.nanos % SECOND) + SECOND) % SECOND;
  }

  get unix(): bigint {
    return (this.nanos - this.fraction) / SECOND;
  }

  /** A Date whose UTC fields show this zone's wall clock. */
  get wall(): Date {
    return new Date((Number(this.unix) + this.offset) * 1000);
  }

  /** An unknown zone is UTC, as in sprig. */
  inZone(timeZone: string): Time {
    const nameAs = (timeZoneName: "short" | "longOffset"): string =>
      new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName })
        .formatToParts(Number(this.unix) * 1000)
        .find((part) => part.type === "timeZoneName")?.value ?? "";
    try {
      return new Time(this.nanos, parseOffset(nameAs("longOffset").slice(3)), nameAs("short"));
    } catch {
      return new Time(this.nanos);
    }
  }

  private formatOffset(part: string): string {
    if (part[0] === "Z" && this.offset === 0) return "Z";
    const size = Math.abs(this.offset);
    const fields = [size / 3600, (size / 60) % 60, size % 60].map((field) => pad(Math.floor(field)));
    const shown = fields.slice(0, part.replace(/\D/g, "").length / 2);
    return (this.offset < 0 ? "-" : "+") + shown.join(part.includes(":") ? ":" : "");
  }

  format(layout: string): string {
    const date = this.wall;
    const [year, month, day, hour] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate(), date.getUTCHours()];
    const numbers = [0, month + 1, day, hour % 12 || 12, date.getUTCMinutes(), date.getUTCSeconds(), year % 100];
    const yearDay = Math.floor((date.getTime() - new Date(date).setUTCMonth(0, 1)) / 864e5) + 1;
    const named: Record<string, string | undefined> = {
      January: MONTHS[month],
      Jan: MONTHS[month]?.slice(0, 3),
      Monday: DAYS[date.getUTCDay()],
      Mon: DAYS[date.getUTCDay()]?.slice(0, 3),
      MST: this.zone || this.formatOffset("-0700"),
      "2006": pad(year, 4),
      "002": pad(yearDay, 3),
      "15": pad(hour),
      _2: String(day).padStart(2),
      PM: hour < 12 ? "AM" : "PM",
      pm: hour < 12 ? "am" : "pm",
    };
    return layout.replace(LAYOUT_PART, (part) => {
      if (/^[-Z]/.test(part)) return this.formatOffset(part);
      if (!/^[.,]/.test(part)) return named[part] ?? pad(numbers[Number(part)] ?? 0, part.length);
      const digits =
        part[0] +
        String(this.fraction)
          .padStart(9, "0")
          .slice(0, part.length - 1);
      return part[1] === "9" ? digits.replace(/[.,]?0*$/, "") : digits;
    });
  }

  toString(): string {
    return this.format("2006-01-02 15:04:05.999999999 -0700 MST");
  }
}

function parseOffset(text: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (text.match(/\d\d/g) ?? []).map(Number);
  return (text[0] === "-" ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

function patternOf(part: string): string {
  if (/^[-Z]/.test(part)) return `${part[0] === "Z" ? "Z|" : ""}[+-]${part.slice(1).replace(/\d/g, "\\d")}`;
  if (/^[.,]/.test(part)) return part[1] === "9" ? "(?:[.,]\\d+)?" : `[.,]\\d{${part.length - 1}}`;
  if (/^0?5$/.test(part)) return `\\d{${part.length},2}(?:[.,]\\d+)??`;
  if (/^[a-z]/i.test(part)) return "[A-Za-z]+?";
  return part === "_2" ? " ?\\d{1,2}" : /^([1-4]|15)$/.test(part) ? "\\d{1,2}" : `\\d{${part.length}}`;
}

export function parseTime(layout: string, text: string): Time | undefined {
  if (layout.length > 100 || text.length > 100) return undefined;
  const parts = layout.match(LAYOUT_PART) ?? [];
  if (parts.length > 12) return undefined;
  const literals = layout.split(LAYOUT_PART).map((literal) => literal.replace(/[^\w ]/g, "\\$&"));
  const pattern = parts.map((part, index) => `${literals[index]}(${patternOf(part)})`).join("") + literals.at(-1);
  const found = new RegExp(`^${pattern}$`).exec(text)?.slice(1);
  if (!found) return undefined;

  const field = (names: RegExp): string | undefined => found[parts.findIndex((part) => names.test(part))];
  const number = (names: RegExp, otherwise: number): number => Number.parseInt(field(names) ?? `${otherwise}`, 10);
  const shortYear = number(/^06$/, -1);
  const year = number(/^2006$/, shortYear < 0 ? 0 : shortYear + (shortYear >= 69 ? 1900 : 2000));
  const monthName = field(/^Jan/)?.toLowerCase();
  const isNamed = (name: string): boolean => [name, name.slice(0, 3)].some((form) => form.toLowerCase() === monthName);
  const month = monthName ? MONTHS.findIndex(isNamed) : number(/^0?1$/, 1) - 1;
  const half = field(/^pm$/i)?.toLowerCase();
  const clockHour = number(/^(15|0?3)$/, 0);
  const hour = half ? (clockHour % 12) + (half === "pm" ? 12 : 0) : clockHour;
  const [day, minute, second] = [number(/^[0_]?2$/, 1), number(/^0?4$/, 0), number(/^0?5$/, 0)];
  const date = new Date(0);
  date.setUTCFullYear(year, month, day);
  if (date.getUTCMonth() !== month || hour > 23 || minute > 59 || second > 59) return undefined;

  const offset = parseOffset(field(/^[-Z]/) ?? "");
  const fraction = /[.,](\d{1,9})/.exec(`${field(/^0?5$/)}${field(/^[.,]/)}`)?.[1] ?? "";
  const unix = date.getTime() / 1000 + hour * 3600 + minute * 60 + second - offset;
  const zone = field(/^MST$/) ?? (offset === 0 ? "UTC" : "");
  return new Time(BigInt(unix) * SECOND + BigInt(fraction.padEnd(9, "0")), offset, zone);
}

export function parseDuration(text: string): bigint | undefined {
  const ms = durationMs(text.replace(/^[+-]/, ""));
  return ms === undefined ? undefined : BigInt(Math.round(ms * 1e6)) * (text[0] === "-" ? -1n : 1n);
}

/** Whole seconds as Go prints a duration. */
export function formatSeconds(seconds: bigint): string {
  const size = seconds < 0n ? -seconds : seconds;
  const hours = size >= 3600n ? `${size / 3600n}h` : "";
  const minutes = size >= 60n ? `${(size / 60n) % 60n}m` : "";
  return `${seconds < 0n ? "-" : ""}${hours}${minutes}${size % 60n}s`;
}
