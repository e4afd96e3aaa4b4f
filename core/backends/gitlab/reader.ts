import { type Bytes, fromText } from "../../content/go/bytes.js";
import { valueAt } from "../../content/path/index.js";
import { Rest, segment } from "../../net/rest.js";
import { allPages, deniedToken } from "../../net/sdk.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { absent, nameTest, noProperty, objectIn, onlyOne, valuesOfText } from "../values.js";
import type { GitlabConfig } from "./schema.js";

interface Variable {
  key: string;
  /** Null for a hidden one. */
  value: string | null;
  environment_scope?: string;
}

const isAny = (scope = ""): boolean => scope === "" || scope === "*";

function scopeOf({ tags, path, name }: Find, environment: string | undefined): string | undefined {
  if (path !== undefined || !name)
    throw invalid("GitLab's variables are found by name", "Set name.regexp, and no path");
  if (!tags) return environment;
  const { environment_scope: scope, ...others } = tags;
  if (Object.keys(others).length > 0) throw invalid("the only tag is environment_scope", "Remove the others");
  if (!isAny(environment) && !isAny(scope)) throw invalid("the store has an environment already", "Remove the tag");
  return scope;
}

export async function gitlabReader(config: GitlabConfig, context: StoreContext): Promise<Reader> {
  const { projectID, environment } = config;
  const address = (config.url || "https://gitlab.com").replace(/(\/api\/v4)?\/?$/, "/api/v4");
  const api = new Rest(context.gate(`GitLab at ${address}`), address, {
    tls: { ca: await context.authority(config) },
    headers: { "private-token": (await context.credential(config.auth.SecretRef.accessToken)).trim() },
  });
  const list = <T>(owner: "projects" | "groups", id: string, what: string): Promise<T[]> =>
    context.once(`${owner} ${id} ${what}`, () =>
      allPages<T>(async (page) => {
        const reply = await api.send({ path: `/${owner}/${segment(id)}/${what}`, query: { per_page: 100, page } });
        return [api.parse<T[]>(reply, Array.isArray), reply.headers["x-next-page"] as string | undefined];
      }).catch(
        deniedToken(
          `${owner}/${id}`,
          "Give the token the scope read_api, and the role Maintainer, or Owner of a group",
        ),
      ),
    );
  const ofProject = async (): Promise<Variable[]> => (projectID ? list("projects", projectID, "variables") : []);
  /** The nearest comes last. */
  const groups = async (): Promise<string[]> => {
    if (!config.inheritFromGroups) return config.groupIDs ?? [];
    const all = await list<{ id: number; full_path: string }>("projects", projectID ?? "", "groups");
    return all.toSorted((a, b) => a.full_path.length - b.full_path.length).map(({ id }) => String(id));
  };

  const pick = (variables: Variable[], key: string, scope = environment): Variable | undefined => {
    const named = variables.filter((one) => one.key === key);
    if (!scope) return onlyOne(named, `variables named ${quote(key)}`, "Set the store's environment");
    return named.find((one) => one.environment_scope === scope) ?? named.find((one) => isAny(one.environment_scope));
  };
  const read = async (ref: RemoteRef): Promise<Bytes> => {
    const key = ref.key.replaceAll("-", "_");
    let found = pick(await ofProject(), key);
    // ESO asks the nearest group alone for the store's environment, and the others for "*".
    for (const [index, group] of (found ? [] : (await groups()).toReversed()).entries())
      found ??= pick(await list("groups", group, "variables"), key, environment && index > 0 ? "*" : environment);
    const value = fromText((found ?? absent(key, "the variables of the store's project and groups")).value ?? "");
    if (ref.property) return valueAt(value, fromText(ref.property)) ?? noProperty(ref);
    if (value) return value;
    throw new Fault({
      kind: "missing",
      cause: `${quote(key)} is empty or hidden`,
      fix: "Give it a value, and do not hide it",
    });
  };

  return {
    read,
    async extract(ref) {
      const fields = [...objectIn(await read(ref), ref)].map(([name, value]) => [name, value ?? ""] as const);
      if (fields.every(([, value]) => typeof value === "string")) return new Map(fields as [Bytes, Bytes][]);
      throw invalid(`${quote(ref.key)} has a field that is not text`, "Quote it, or read it with data");
    },
    async find(query, warn) {
      const [scope, matches] = [scopeOf(query, environment), nameTest(query)];
      const applying = (all: Variable[]): Variable[] =>
        all.filter(({ key, environment_scope: own }) => matches(key) && (isAny(own) || isAny(scope) || own === scope));
      const inherited = applying(
        (await Promise.all((await groups()).map((id) => list<Variable>("groups", id, "variables")))).flat(),
      );
      const own = applying(await ofProject());
      const general = ({ environment_scope }: Variable): boolean => isAny(environment_scope);
      const scoped = (one: Variable): boolean => !general(one);
      // The last counts. Of the groups' variables for every scope, ESO keeps the first.
      const ranked = [
        ...inherited.filter(general).reverse(),
        ...inherited.filter(scoped),
        ...own.filter(general),
        ...own.filter(scoped),
      ];
      const shared = inherited.filter(general);
      for (const one of new Map(ranked.map((found) => [found.key, found])).values())
        if (shared.includes(one) && shared.findLast(({ key }) => key === one.key)?.value !== one.value)
          warn(`${quote(one.key)} is in several groups. As in ESO, find takes the farthest, and data the nearest`);
      return valuesOfText(ranked.map(({ key, value }) => [key, value ?? ""]));
    },
  };
}
