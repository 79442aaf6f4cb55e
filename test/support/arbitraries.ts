import fc from "fast-check";
import { TRAPS } from "../../packages/plugin-kit/src/testing/samples.js";

export const SEEDED = { seed: 20_261_225, numRuns: 200 };

/** Text made of what breaks YAML, TOML, JSON and templates. */
export const awkwardText = fc
  .array(fc.constantFrom(...TRAPS), { maxLength: 12 })
  .map((parts) => parts.join(""));
