// Components run in a TypeScript program, or in the provider plugin for a program of another language.

/** What the plugin does in the program's place. It lives for one run, and is called once for each component. */
export interface PluginHost {
  /** What a child asks for in order to be served by this process. Any other version has Pulumi start another. */
  versionOfChildren: string | undefined;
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
