/** The shortest digits that give the number back, and the power of ten of the first. */
export function shortestDigits(value: number): { digits: string; exponent: number } {
  const [mantissa = "0", exponent] = Math.abs(value).toExponential().split("e");
  return { digits: mantissa.replace(".", ""), exponent: Number(exponent) };
}

/** |value| × 10^scale as an integer, rounded half to even on the exact binary value. */
function scaled(value: number, scale: number): bigint {
  let [mantissa, shift] = [Math.abs(value), 0n];
  for (; !Number.isInteger(mantissa); shift++) mantissa *= 2;
  const numerator = BigInt(mantissa) * 10n ** BigInt(Math.max(scale, 0));
  const denominator = (1n << shift) * 10n ** BigInt(Math.max(-scale, 0));
  const [whole, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && whole % 2n === 1n) ? whole + 1n : whole;
}

function roundedDigits(value: number, count: number): { digits: string; exponent: number } {
  const { exponent } = shortestDigits(value);
  const digits = scaled(value, count - 1 - exponent).toString();
  if (value === 0) return { digits: "0".repeat(count), exponent: 0 };
  return { digits: digits.slice(0, count).padEnd(count, "0"), exponent: exponent + digits.length - count };
}

function scientific(digits: string, exponent: number): string {
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${digits[0]}${digits.length > 1 ? `.${digits.slice(1)}` : ""}e${exponent < 0 ? "-" : "+"}${power}`;
}

function positional(digits: string, exponent: number): string {
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  const fraction = digits.slice(exponent + 1);
  return digits.slice(0, exponent + 1).padEnd(exponent + 1, "0") + (fraction ? `.${fraction}` : "");
}

/** Go's `strconv.FormatFloat`. Without a precision it is the shortest form. */
export function formatFloat(value: number, verb: "e" | "f" | "g", precision?: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  if (verb === "f" && precision !== undefined) {
    const digits = scaled(value, precision)
      .toString()
      .padStart(precision + 1, "0");
    return sign + positional(digits, digits.length - precision - 1);
  }
  const count = precision === undefined ? undefined : verb === "e" ? precision + 1 : Math.max(precision, 1);
  const { digits, exponent } = count === undefined ? shortestDigits(value) : roundedDigits(value, count);
  if (verb === "e") return sign + scientific(digits, exponent);
  const trimmed = digits.replace(/(?<=.)0+$/, "");
  const isScientific = verb === "g" && (exponent < -4 || exponent >= (count ?? 6));
  return sign + (isScientific ? scientific : positional)(trimmed, exponent);
}

/** Go's `strconv.ParseInt(text, 0, …)`, of any size: a prefix gives the base. */
export function parseInteger(text: string): bigint | undefined {
  const match = /^([+-]?)(0[xX](?:_?[\da-fA-F])+|0[bB](?:_?[01])+|0[oO]?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/.exec(
    text.length > 200 ? "" : text,
  );
  if (!match?.[2]) return undefined;
  const magnitude = BigInt(match[2].replaceAll("_", "").replace(/^0(?=\d)/, "0o"));
  return match[1] === "-" ? -magnitude : magnitude;
}

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

export function parseFloat64(text: string): number | undefined {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** Go's `%x` of a float, such as 0x1.8p+01. */
export function formatHexFloat(value: number, precision?: number): string {
  if (!Number.isFinite(value)) return formatFloat(value, "g");
  let [mantissa, exponent] = [Math.abs(value), 0];
  for (; mantissa >= 2; exponent++) mantissa /= 2;
  for (; mantissa > 0 && mantissa < 1; exponent--) mantissa *= 2;
  if (precision !== undefined && precision < 13)
    mantissa = Number(scaled(mantissa * 16 ** precision, 0)) / 16 ** precision;
  if (mantissa === 2) [mantissa, exponent] = [1, exponent + 1];
  const [whole, fraction = ""] = mantissa.toString(16).split(".");
  const digits = fraction.padEnd(precision ?? 0, "0");
  return `${value < 0 ? "-" : ""}0x${whole}${digits && `.${digits}`}p${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
