// ESO says why a sync failed only in its events.
import type { KubeApi } from "../../kube/api.js";
import type { KubeObject } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import { unlessDenied } from "../../schema/errors.js";

interface Event extends KubeObject {
  type?: string;
  message?: string;
  lastTimestamp?: string;
}

/**
 * The phrases of an event that are known to hold no value, and the advice for each. ESO passes on messages of Go's
 * template engine, its parsers, the managers and the API server, and any of those may quote a value. Events carry no
 * code, so their text picks the advice. It decides nothing else.
 */
const PHRASES: [phrases: string[], fix: string][] = [
  [
    ["not managed by external-secrets", "not managed by external secrets"],
    'Someone else wrote it. Set onExisting to "adopt" to take it over, or use another key',
  ],
  [
    ["Secret does not exist", "cannot find secret data", "does not exist in", "not found", "NotFound"],
    "Create it, or correct the key",
  ],
  [["is not ready", "could not get SecretStore", "could not get ClusterSecretStore"], "Repair the store first"],
  [["denied by spec.condition", "not allowed from namespace"], "Add the namespace to the store's conditions"],
  [
    ["permission denied", "forbidden", "unauthorized", "AccessDenied", "unable to log in", "Code: 400", "Code: 403"],
    "Check the store's login and what it may read",
  ],
  [
    ["connection refused", "no such host", "timeout", "deadline exceeded", "certificate signed by unknown authority"],
    "Check the manager's address, and that the controller can reach it",
  ],
  [["immutable"], "Give the Secret a new name, or delete it yourself"],
  [["owned by another ExternalSecret", "already owned"], "Remove the other ExternalSecret, or use another name"],
  [
    ["could not apply template", "could not execute template", "unable to parse template", "is invalid"],
    "Correct the template; `eso-sync eval` runs it without the cluster",
  ],
  [
    ["invalid secret keys", "error applying rewrite", "error applying decoding strategy", "error applying conversion"],
    "Correct the entry; `eso-sync eval` runs it without the cluster",
  ],
  [
    [
      "error using generator",
      "could not get secret data from provider",
      "could not update secret",
      "set secret failed",
    ],
    "Correct the declaration",
  ],
];

/** ESO opens a message with the entry of the spec that failed. */
const ENTRY = /^error processing spec\.data(From)?\[\d+\](\.\w+| \(key: [^\s()]{1,250}\))?/;

const startOf = (phrase: string, message: string): number => message.toLowerCase().indexOf(phrase.toLowerCase());

/** The constant texts that the object's own templates fail with. They are a part of its declaration. */
const failuresIn = (spec: unknown): string[] =>
  typeof spec === "string"
    ? [...spec.matchAll(/\bfail ("(?:[^"\\]|\\.)+")/g)].flatMap(([, literal = ""]) => jsonOf<string>(literal) ?? [])
    : Object.values(spec ?? {}).flatMap(failuresIn);

export function withoutValues(message: string, { spec }: { spec?: unknown } = {}): string {
  const known = [...new Set([...PHRASES.flatMap(([phrases]) => phrases), ...failuresIn(spec)])].filter(
    (phrase) => startOf(phrase, message) >= 0,
  );
  const parts = [
    ENTRY.exec(message)?.[0] ?? [],
    known.sort((a, b) => startOf(a, message) - startOf(b, message)),
  ].flat();
  return `${parts.join(": ") || "a failure"} (\`kubectl describe\` shows the whole event, which may quote a value)`;
}

export const fixFor = (message: string): string =>
  PHRASES.find(([phrases]) => phrases.some((one) => startOf(one, message.replace(ENTRY, "")) >= 0))?.[1] ??
  "Correct the declaration";

export interface Sighting {
  isWarning: boolean;
  message: string;
}

/** The events of one object, of which only those since `mark` count. */
export class EventLog {
  private seen = new Set<string | undefined>();

  constructor(
    private readonly api: KubeApi,
    private readonly namespace = "default",
  ) {}

  private list(object: KubeObject | undefined): Promise<Event[]> {
    if (!object) return Promise.resolve([]);
    const fieldSelector = `involvedObject.uid=${object.metadata.uid}`;
    return this.api
      .list<Event>({ kind: "Event", namespace: this.namespace }, { fieldSelector })
      .catch((error: unknown) => unlessDenied(error) ?? []);
  }

  async mark(object: KubeObject | undefined): Promise<void> {
    this.seen = new Set((await this.list(object)).map(({ metadata }) => metadata.resourceVersion));
  }

  async latest(object: KubeObject | undefined, { evenOld = false } = {}): Promise<Sighting | undefined> {
    const events = (await this.list(object)).filter(
      ({ metadata }) => evenOld || !this.seen.has(metadata.resourceVersion),
    );
    const event = events.sort((a, b) => Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion)).at(-1);
    return (
      event && {
        isWarning: event.type === "Warning",
        message: withoutValues(event.message ?? "", object as { spec?: unknown }),
      }
    );
  }
}
