export { type AuditOptions, audit } from "./audit.js";
export { type BuildOptions, build } from "./build.js";
export { type AgentClaim, type ClaimOptions, listClaims } from "./claims.js";
export { type CompileOptions, type CompileResult, compile } from "./compile.js";
export { type ConvertOptions, convert } from "./convert.js";
export { type ImportOptions, importAgents } from "./import.js";
export { type HostListOptions, type ListResult, list, listHost } from "./list.js";
export type { AgentReport, BuildResult, FileChange, Status } from "./result.js";
export type { Place } from "./sources/project.js";
