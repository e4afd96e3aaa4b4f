import { type ParameterStringFilter, SSM } from "@aws-sdk/client-ssm";
import { type Bytes, fromText } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import { allPages, missingOn } from "../../net/sdk.js";
import { unlessDenied } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { nameFilter, readAll, readerOfValues } from "../values.js";
import { openParameter } from "./push.js";
import type { ParameterMetadata } from "./push-rules.js";
import type { AwsConfig } from "./schema.js";
import { checkRegion, Service, tagsAsJson } from "./service.js";

const BATCH_SIZE = 10;
const WithDecryption = true;

export async function parameterStoreReader(config: AwsConfig, context: StoreContext): Promise<Reader> {
  const service = new Service(config, context, "ssm", (settings) => new SSM(settings));
  await service.login.current();

  let open: { names: string[]; values: Promise<Map<string | undefined, string | undefined>> } | undefined;
  /** Reads that are asked for together go in tens. What a batch does not give is asked for alone, which says why. */
  const inBatch = async (name: string): Promise<string | undefined> => {
    if (!open || open.names.length === BATCH_SIZE) {
      const Names: string[] = [];
      const values = new Promise((resume) => setTimeout(resume, 5)).then(async () => {
        if (open?.names === Names) open = undefined;
        const answer =
          Names.length > 1
            ? await service
                .call(name, (client, options) => client.getParameters({ Names, WithDecryption }, options))
                .catch(unlessDenied)
            : undefined;
        return new Map(answer?.Parameters?.map(({ Name, Value }) => [Name, Value]));
      });
      open = { names: Names, values };
    }
    open.names.push(name);
    return (await open.values).get(name);
  };

  const parameter = (Name: string): Promise<Bytes | undefined> =>
    context.once(Name, async () => {
      const alone = (): Promise<string | undefined> =>
        service
          .call(Name, (client, options) => client.getParameter({ Name, WithDecryption }, options))
          .then(({ Parameter }) => Parameter?.Value ?? "", missingOn("ParameterNotFound", "ParameterVersionNotFound"));
      // A batch answers under the bare name, where a version or an ARN could be taken for the current value.
      const value = (Name.includes(":") ? undefined : await inBatch(Name)) ?? (await alone());
      return value === undefined ? undefined : fromText(value);
    });

  const whole = ({ key, version, metadataPolicy }: RemoteRef): Promise<Bytes | undefined> => {
    const name = `${config.prefix ?? ""}${key}${version ? `:${version}` : ""}`;
    checkRegion(name, config);
    if (metadataPolicy !== "Fetch") return parameter(name);
    const request = { ResourceType: "Parameter", ResourceId: name } as const;
    return context.once(`tags ${name}`, async () =>
      tagsAsJson((await service.call(key, (client, options) => client.listTagsForResource(request, options))).TagList),
    );
  };

  const find = async (query: Find): Promise<Values> => {
    const matches = nameFilter(query);
    const byPath = async (
      NextToken: string | undefined,
    ): Promise<[[string, string][] | undefined, string | undefined]> => {
      const request = { Path: query.path ?? "/", Recursive: true, WithDecryption, NextToken, MaxResults: BATCH_SIZE };
      const page = await service.call("find", (client, options) => client.getParametersByPath(request, options));
      return [page.Parameters?.map(({ Name = "", Value = "" }) => [Name, Value]), page.NextToken];
    };
    const found = query.name && (await allPages(byPath).catch(unlessDenied));
    if (found)
      return new Map(found.filter(([name]) => matches(name)).map(([name, value]) => [fromText(name), fromText(value)]));

    const ParameterFilters: ParameterStringFilter[] = [
      ...Object.entries(query.name ? {} : (query.tags ?? {})).map(([key, value]) => ({
        Key: `tag:${key}`,
        Option: "Equals",
        Values: [value],
      })),
      ...(query.path === undefined ? [] : [{ Key: "Path", Option: "Recursive", Values: [query.path] }]),
    ];
    const names = await allPages(async (NextToken) => {
      const page = await service.call("find", (client, options) =>
        client.describeParameters({ ParameterFilters, NextToken, MaxResults: 50 }, options),
      );
      return [page.Parameters?.map(({ Name = "" }) => Name), page.NextToken];
    });
    return readAll(names.filter(matches), parameter);
  };

  return {
    ...readerOfValues(whole),
    open: (key, { metadata }) => openParameter(service, (config.prefix ?? "") + key, metadata as ParameterMetadata),
    isEmpty: () =>
      context.once("is empty", () =>
        service
          .call("find", (client, options) => client.describeParameters({ MaxResults: 1 }, options))
          .then(({ Parameters = [], NextToken }) => Parameters.length === 0 && !NextToken, unlessDenied),
      ),
    find: (query) => context.once(`find ${JSON.stringify(query)}`, () => find(query)),
  };
}
