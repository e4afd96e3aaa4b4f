import type { Lab } from "./lab.js";
import { freePorts } from "./processes.js";
import { installMoto } from "./tools.js";

/** One server for all tests. Each takes an account of its own there. */
export async function startMoto({ start }: Lab) {
  const [port] = await freePorts(1);
  process.env.LAB_MOTO = `http://127.0.0.1:${port}`;
  await start(installMoto(), "-H", "127.0.0.1", "-p", String(port)).until(() =>
    fetch(`${process.env.LAB_MOTO}/moto-api/`),
  );
}
