export { parseYaml, textOrigin } from "@rolecast/loader";
export type {
  Adapter,
  Emission,
  EmitContext,
  EmittedAgent,
  Explanation,
  FinishContext,
  HostAgent,
  Output,
  ProjectInfo,
} from "./adapter.js";
export { findMismatch, type KeyRule, type KeyTable } from "./keys.js";
export {
  type HostFile,
  type ReadAgent,
  type ReadContext,
  type Reader,
  readMarkdown,
  withFields,
} from "./reader.js";
export { fromHostTools, grantOfList, type ToolTable, toHostTools } from "./tool-table.js";
export { toJson } from "./write-json.js";
export { toMarkdown, toYaml } from "./write-yaml.js";
