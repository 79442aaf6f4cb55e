export type { Claim, Outcome, Result, Tried } from "./claim.js";
export { type HostInfo, type Progress, type VerifyOptions, type VerifyResult, verify } from "./verify.js";
