import { assertConformance } from "@rolecast/plugin-kit/testing";
import { test } from "vitest";
import { adapters } from "./support/targets.js";

test.each(adapters)("$name conforms", (adapter) => {
  // DSCC can show only one plain line.
  assertConformance(adapter, { rewordsDescription: adapter.name === "dscc" });
});
