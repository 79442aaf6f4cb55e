import { test } from "node:test";
import { assertConformance } from "@rolecast/plugin-kit/testing";
import { qwen } from "./.rolecast/extensions/qwen.js";

test("the adapter conforms", () => assertConformance(qwen));
