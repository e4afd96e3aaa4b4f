// Components run in a TypeScript program, or in the provider plugin for a program of another language.

export interface Release {
  version?: string;
  pluginDownloadURL?: string;
}

/** What the plugin does in the program's place. It lives for one run, and is called once for each component. */
export interface PluginHost {
  /** What a child asks for in order to be served by this process. Anything else has Pulumi start another. */
  releaseOfChildren: Release;
  /** Keeps the call for the current component open: the run may end right after it. */
  waitFor(work: Promise<unknown>): void;
  /** Runs when Pulumi is cancelled, or done with the plugin. */
  onClose(task: () => Promise<void>): void;
  /** Aborts at that moment. */
  signal: AbortSignal;
  /** Resolves when the steps under way have had their time after a cancel. */
  cancelled: Promise<void>;
}

export const host: { plugin?: PluginHost } = {};
