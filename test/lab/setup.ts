import { startLab } from "./lab.js";

export default async function setup() {
  return (await startLab()).stop;
}
