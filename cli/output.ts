import { fstatSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { isMainThread } from "node:worker_threads";

/** Node.js' own stream for a file drops the rest of a write that a full disk has cut short. */
const toFile = (): Writable =>
  new Writable({
    write(chunk: Buffer, _, done) {
      try {
        writeFileSync(process.stdout.fd, chunk);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });

/** Standard output. A command's thread writes to it through the main one. */
export const standardOutput: Writable =
  isMainThread && fstatSync(process.stdout.fd).isFile() ? toFile() : process.stdout;
