// A signal is heard only between two pieces of synchronous work, and a template can take seconds. So a command that
// runs templates works on a thread of its own, and the main thread tells it through shared memory when to stop.
import { once, setMaxListeners } from "node:events";
import { getAsset, isSea } from "node:sea";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { ERROR, type Flags } from "./command.js";
import { standardOutput } from "./output.js";

export interface Task {
  command: string;
  flags: Flags;
  stopFlag: Int32Array;
}

/** Undefined on the main thread. */
export const task = isMainThread ? undefined : (workerData as Task);

const stopper = new AbortController();

/** Also aborts the signal, as a template that runs hears no message. */
export function isStopping(): boolean {
  if (task && Atomics.load(task.stopFlag, 0) === 1) stopper.abort();
  return stopper.signal.aborted;
}

/** Aborts after the first SIGINT or SIGTERM. It does not keep the thread alive. */
export function stopSignal(): AbortSignal {
  setMaxListeners(0, stopper.signal);
  parentPort?.once("message", isStopping).unref();
  return stopper.signal;
}

/** Gives the exit code. A second signal ends the process at once. */
export async function runOnThread(entry: string, command: string, flags: Flags): Promise<number> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  // As one executable, the program is in no file.
  const worker = new Worker(isSea() ? getAsset("./embedded.cjs", "utf8") : entry, {
    eval: isSea(),
    workerData: { command, flags, stopFlag } satisfies Task,
    stdin: flags.filename?.includes("-"),
    stdout: true,
  });
  // A pipe would stall the thread once the output has failed.
  worker.stdout.on("data", (chunk: Buffer) => standardOutput.write(chunk));
  if (worker.stdin) process.stdin.pipe(worker.stdin);
  const stop = (): void => {
    if (Atomics.exchange(stopFlag, 0, 1) === 1) process.exit(ERROR);
    worker.postMessage(undefined);
    // The command may still be waiting for its input.
    worker.stdin?.end();
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop);
  const [code] = (await once(worker, "exit")) as [number];
  if (worker.stdin) process.stdin.destroy();
  return code;
}
