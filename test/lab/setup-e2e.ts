import { startOperatorLab } from "./operator.js";

export default async function setup() {
  return (await startOperatorLab()).stop;
}
