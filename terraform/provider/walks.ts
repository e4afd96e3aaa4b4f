// Which walk a call belongs to. Terraform starts a process for each walk, but for a provider whose block is in a test
// file. That one is configured once for all runs, and only a call that comes again shows that another walk has begun.

import { labelOf } from "./declaring.js";
import type { Attributes } from "./protocol/values.js";
import { type Call, Walk } from "./resources/call.js";
import { Run } from "./run.js";
import { Dynamic } from "./schema/dynamic.js";

export class Walks {
  current = new Walk(new Run(), new Set());
  private readonly previous: Run[] = [];
  config: Attributes = {};
  private readonly seen = new Set<string>();

  begin(config = this.config): void {
    const { run, writeOnly } = this.current;
    this.previous.push(run);
    this.seen.clear();
    [this.config, this.current] = [config, new Walk(new Run(), writeOnly)];
    this.current.run.configure(config);
  }

  of(step: "refresh" | "plan" | "apply", { type, prior, config, stored }: Call): Walk {
    if (!this.current.run.command().isTest) return this.current;
    const members = Object.keys((config?.secrets instanceof Dynamic && config.secrets.value) || {});
    const call = `${step} ${prior ? stored.key : [labelOf(type, config ?? {}), ...members]}`;
    if (step !== "apply" && (this.seen.has(call) || (step === "refresh" && this.seen.has("apply")))) this.begin();
    this.seen.add(step === "apply" ? step : call);
    if (step === "apply") this.seen.add(`plan ${stored.key}`);
    return this.current;
  }

  async close(): Promise<void> {
    await Promise.all([...this.previous, this.current.run].map((run) => run.close()));
  }
}
