// ESO says why a sync failed only in its events.
import type { KubeApi } from "../../kube/api.js";
import type { KubeObject } from "../../kube/objects.js";
import { unlessDenied } from "../../schema/errors.js";

interface Event extends KubeObject {
  type?: string;
  message?: string;
  lastTimestamp?: string;
}

/** ESO passes on messages of Go's template engine, its parsers and the API server, and those quote values. */
const VALUE_QUOTES: [RegExp, string][] = [
  [/(error calling \w+)[\s\S]*/, "$1"],
  [
    /(range can't iterate over|can't use|can't print|if\/with can't use|invalid value;|wrong type for value;)[\s\S]*/,
    "$1 …",
  ],
  [
    /(could not unmarshal template|error converting YAML|error unmarshaling JSON|cannot unmarshal|invalid character)[\s\S]*/,
    "$1 …",
  ],
  // What follows starts with the field, and a template may have made a key from a value.
  [/(is invalid):[\s\S]*/, "$1 …"],
  [/(Invalid value|Too long|Unsupported value|denied the request|denied request)[\s\S]*/, "$1 …"],
  [/(Raw Message|[Rr]esponse body|[Bb]ody:)[\s\S]*/, "$1 …"],
];

export function withoutValues(message: string): string {
  const cut = VALUE_QUOTES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), message);
  return cut.replace(/\s+/g, " ").trim().replace(/\.$/, "").slice(0, 800);
}

/** ESO's events carry no code, so their text picks the advice. It decides nothing else. */
const FIXES: [RegExp, string][] = [
  [
    /not managed by external.secrets/i,
    'Someone else wrote it. Set onExisting to "adopt" to take it over, or use another key',
  ],
  [
    /Secret does not exist|cannot find secret data|does not exist in|not found|NotFound/i,
    "Create it, or correct the key",
  ],
  [/is not ready|could not get (Cluster)?SecretStore/i, "Repair the store first"],
  [/denied by spec\.condition|not allowed from namespace/i, "Add the namespace to the store's conditions"],
  [
    /permission denied|forbidden|unauthorized|AccessDenied|unable to log in|Code: 40[03]/i,
    "Check the store's login and what it may read",
  ],
  [
    /connection refused|no such host|timeout|deadline/i,
    "Check the manager's address, and that the controller can reach it",
  ],
  [/immutable/i, "Give the Secret a new name, or delete it yourself"],
  [/template|is invalid/i, "Correct the template; `eso-sync eval` runs it without the cluster"],
];

export const fixFor = (message: string): string =>
  FIXES.find(([pattern]) => pattern.test(message))?.[1] ?? "Correct the declaration";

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
    return event && { isWarning: event.type === "Warning", message: withoutValues(event.message ?? "") };
  }
}
