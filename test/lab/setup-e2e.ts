import { startOperatorLab } from "./operator.js";
import { startThriftily } from "./thrift.js";

export default () => startThriftily(startOperatorLab);
