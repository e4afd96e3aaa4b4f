// The components' children as the plugin's own resources: the dynamic providers' handlers, called by Pulumi's server.
import type * as pulumi from "@pulumi/pulumi";
import { asFault } from "../core/schema/errors.js";
import { type Handlers, withSafeDeletes } from "../providers/deletes/safe-deletes.js";
import { HANDLERS, type ProviderName } from "../providers/handlers.js";
import { plainError } from "../providers/state/format.js";
import { markedLike, opened, type Properties } from "../providers/state/secret-marks.js";

type Provider = Required<pulumi.dynamic.ResourceProvider>;
export type Children = Pick<pulumi.provider.Provider, "check" | "diff" | "create" | "update" | "read" | "delete">;

export function servedChildren(): Children {
  const providers = new Map(
    Object.entries(HANDLERS).map(([name, handlers]) => [
      name,
      withSafeDeletes(handlers as unknown as Handlers<never, never>) as Provider,
    ]),
  );

  async function call<T>(given: Properties, step: (provider: Provider) => Promise<T>): Promise<T> {
    const provider = providers.get(given.__provider as ProviderName);
    try {
      if (provider) return await step(provider);
      throw plainError("This release of the plugin does not know the resource. Upgrade it.");
    } catch (error) {
      const failure = error as Error & { properties?: Properties };
      if (failure.properties) failure.properties = markedLike(given, failure.properties);
      throw failure.stack === "" ? failure : plainError(asFault(failure).message);
    }
  }

  return {
    check: (_, olds: Properties, news: Properties) =>
      call(news, async ({ check }) => ({ inputs: markedLike(news, (await check(olds, opened(news))).inputs) })),
    diff: (id, _, olds: Properties, news: Properties) => call(news, ({ diff }) => diff(id, opened(olds), opened(news))),
    create: (_, inputs: Properties) =>
      call(inputs, async ({ create }) => {
        const { id, outs } = await create(opened(inputs));
        return { id, outs: markedLike(inputs, outs) };
      }),
    update: (id, _, olds: Properties, news: Properties) =>
      call(news, async ({ update }) => ({
        outs: markedLike(news, (await update(id, opened(olds), opened(news))).outs),
      })),
    read: (id, _, state: Properties) =>
      call(state, async ({ read }) => {
        const found = await read(id, opened(state));
        return { id: found.id, props: markedLike(state, found.props) };
      }),
    delete: (id, _, state: Properties) => call(state, (provider) => provider.delete(id, opened(state))),
  };
}
