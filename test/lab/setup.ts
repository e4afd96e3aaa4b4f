import { startLab } from "./lab.js";
import { startThriftily } from "./thrift.js";

export default () => startThriftily(startLab);
