import { runModel } from "./model.js";
import { SeamHost } from "./seam.js";
import { applyWithSlip, workspaceHost } from "./workspace.js";

/** Odd seeds run on a host with state, and even ones on manifests. */
export const runSeed = (seed: number) =>
  seed % 2
    ? runModel(seed, (ns) => new SeamHost(ns), { hasTenants: true })
    : runModel(seed, workspaceHost, { applyWithSlip });

export const seeds = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);
