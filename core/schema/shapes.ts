import * as z from "zod";

/** The message of a check, as `parse.ts` reads it. */
export function because(cause: string, fix: string): { error: string } {
  return { error: `${cause}|${fix}` };
}

/** Fails a refinement, at a field of its value. */
export function refuse(context: z.core.$RefinementCtx, path: PropertyKey[], cause: string, fix: string): void {
  context.addIssue({ code: "custom", path, message: because(cause, fix).error });
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A schema that is built when it first meets a value. A bare `z.lazy` is built as soon as an object around it parses. */
export function onFirstUse<S extends z.ZodType>(make: () => S): z.ZodType<z.output<S>, z.input<S>> {
  return z.any().pipe(z.lazy(make)) as z.ZodType<z.output<S>, z.input<S>>;
}

/** Like `z.record`, which would drop a key named `__proto__`. */
export function dictionary<V extends z.ZodType>(
  key: z.ZodType<string, string>,
  value: V,
): z.ZodType<Record<string, z.output<V>>, Record<string, z.input<V>>> {
  return z
    .custom<Record<string, z.input<V>>>()
    .transform((input, context) => {
      if (isPlainObject(input)) return new Map(Object.entries(input).filter(([, item]) => item !== undefined));
      context.issues.push({ code: "invalid_type", expected: "object", input });
      return z.NEVER;
    })
    .pipe(z.map(key, value) as z.ZodType<Map<string, z.output<V>>, Map<string, z.input<V>>>)
    .transform((entries) => Object.fromEntries(entries));
}

function countCheck(fields: readonly string[], least: number, most = 1): z.core.$ZodCheck<object> {
  const choices = fields.join(", ");
  return z.superRefine<object>((value, context) => {
    const given = fields.filter((field) => (value as Record<string, unknown>)[field] !== undefined);
    if (given.length > most) refuse(context, [], `${given.join(" and ")} are set at once`, `Keep one of: ${choices}`);
    if (given.length < least) refuse(context, [], "none of its choices is set", `Set one of: ${choices}`);
  });
}

export const exactlyOne = (...fields: string[]): z.core.$ZodCheck<object> => countCheck(fields, 1);
export const atLeastOne = (...fields: string[]): z.core.$ZodCheck<object> => countCheck(fields, 1, Infinity);
export const atMostOne = (...fields: string[]): z.core.$ZodCheck<object> => countCheck(fields, 0);

/** Drops the fields that are undefined, at the top level. */
export function defined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as T;
}

export const text = z.string().min(1);

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const QUALIFIED = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

export const objectName = z
  .string()
  .regex(
    new RegExp(`^(?=.{1,253}$)${SUBDOMAIN}$`),
    because("it is not a Kubernetes name", "Use up to 253 lower-case letters, digits, '-' and '.'"),
  );

/** The start of an object's name, such that a suffix can follow it. */
export const stemOf = (name: string, length: number): string => name.slice(0, length).replace(/[.-]+$/, "");

export const namespaceName = z
  .string()
  .regex(
    new RegExp(`^(?=.{1,63}$)${LABEL}$`),
    because("it is not a namespace's name", "Use up to 63 lower-case letters, digits and '-'"),
  );

export const SECRET_KEY = /^(?!\.$|\.\.)[-._a-zA-Z0-9]{1,253}$/;
export const SECRET_KEY_RULE = "Use up to 253 letters, digits, '-', '_' and '.'";
export const secretKey = z.string().regex(SECRET_KEY, because("it is not a valid key of a Secret", SECRET_KEY_RULE));

export const METADATA_KEY = new RegExp(`^((?=[^/]{1,253}/)${SUBDOMAIN}/)?${QUALIFIED}$`);
export const LABEL_VALUE = new RegExp(`^(${QUALIFIED})?$`);
export const LABEL_RULE = "Use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
export const metadataKey = z
  .string()
  .regex(METADATA_KEY, because("it is not a label's or annotation's key", LABEL_RULE));
export const labelValue = z.string().regex(LABEL_VALUE, because("it is not a label's value", LABEL_RULE));
export const labels = dictionary(metadataKey, labelValue);
export const annotations = dictionary(metadataKey, z.string());
export const stringMap = dictionary(z.string(), z.string());

export const labelSelector = z
  .strictObject({
    matchLabels: labels.optional().meta({ description: "Labels that must all be there, with these values." }),
    matchExpressions: z
      .array(
        z
          .strictObject({
            key: metadataKey.meta({ description: "The label's key." }),
            operator: z
              .enum(["In", "NotIn", "Exists", "DoesNotExist"])
              .meta({ description: "How the label is compared with `values`." }),
            values: z.array(z.string()).optional().meta({ description: 'The values for "In" and "NotIn".' }),
          })
          .meta({ title: "LabelRequirement" }),
      )
      .optional()
      .meta({ description: "Conditions that must all hold." }),
  })
  .meta({ title: "LabelSelector" });

export const httpUrl = z
  .string()
  .refine(
    (url) => /^https?:\/\/[^/@\s]+(\/[^?#\s]*)?$/.test(url) && URL.canParse(url),
    because("it is not a server's address", "Write it as https://host[:port], with no user, query or fragment"),
  );

/** ESO takes an empty address for none. */
export const optionalUrl = z
  .string()
  .pipe(httpUrl.or(z.literal("")))
  .optional();

const UNIT_MS: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 36e5 };
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** A duration as Go writes it, such as "1h30m". Undefined when it is none. */
export function durationMs(value: string): number | undefined {
  if (value === "0") return 0;
  if (value === "" || value.length > 100 || value.replace(DURATION_PART, "") !== "") return undefined;
  return [...value.matchAll(DURATION_PART)].reduce(
    (sum, [, n, unit]) => sum + Number(n) * (UNIT_MS[unit ?? ""] ?? 0),
    0,
  );
}

export const duration = z
  .string()
  .refine((value) => durationMs(value) !== undefined, because("it is not a duration", 'Write it as "30s" or "1h30m"'));

/** A duration that may also count days, such as "90d". */
export const ageMs = (value: string): number | undefined =>
  durationMs(value.replace(/^\d+d/, (days) => `${Number.parseInt(days, 10) * 24}h`));

export const age = z.string().refine(ageMs, because("it is not an age", 'Write it as "90d" or "12h"'));

export function without(entries: Record<string, string> | undefined, keys: readonly string[]): Record<string, string> {
  const removed = new Set(keys);
  return Object.fromEntries(Object.entries(entries ?? {}).filter(([key]) => !removed.has(key)));
}
