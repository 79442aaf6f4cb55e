// An entry point of its own, so that a build loads none of it.
export { assertConformance, type ConformanceOptions } from "./conformance.js";
