// A key as a manager's console, address or audit log spells it. Pure.

/** Each gives the name that a store would use. */
const FORMS = [
  /^(?:https?:\/\/[^/]+)?\/?v1\/([^?]+)/,
  /^\/+(.+)/,
  /^arn:[\w-]+:secretsmanager:[^:]*:[^:]*:secret:(.+)/,
  /^arn:[\w-]+:secretsmanager:[^:]*:[^:]*:secret:(.+)-\w{6}$/,
  /^arn:[\w-]+:ssm:[^:]*:[^:]*:parameter\/(.+)/,
  /projects\/[^/]+\/(?:locations\/[^/]+\/)?secrets\/([^/]+)/,
  /^https:\/\/[^/]+\/(?:secrets|certificates|keys)\/([^/?]+)/,
  /^(?:secret|cert|key)\/([^/]+)$/,
  /^crn:.*:secret:([^:]+)$/,
  /^(?:\w+\/)?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/,
];

/** Azure ignores case. For another manager, a match too many is the safe side of an incident. */
const namesOf = (key: string): string[] =>
  [key, ...FORMS.flatMap((form) => form.exec(key)?.[1] ?? [])].map((name) => name.toLowerCase());

/** Gives the test of whether a key, by any of its spellings, is the subject. */
export function matcherOf(subject: string): (spellings: readonly string[]) => boolean {
  const wanted = new Set(namesOf(subject));
  return (spellings) => spellings.flatMap(namesOf).some((name) => wanted.has(name));
}

/** What a search is tried on: the subject by its names, also without Vault's mount. */
export const candidatesOf = (subject: string): string[] =>
  [subject, ...FORMS.flatMap((form) => form.exec(subject)?.[1] ?? [])].flatMap((name) => [
    name,
    name.replace(/^.+?\/data\//, ""),
  ]);
