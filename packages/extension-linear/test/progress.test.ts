import { expect, test } from "vitest";
import { assemble } from "./support.js";

const lapsesOf = async (act) =>
  (await assemble({ act })).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);
const warning = (words) => expect.stringMatching(new RegExp(`^warning: .*${words}`));

test.each([
  ["scout planner worker reviewer", []],
  ["scout planner worker reviewer worker reviewer", []],
  ["scout worker", ["without: planner, reviewer"]],
  ["planner scout worker reviewer", ["planner began before scout"]],
  ["scout planner worker reviewer worker", ["reviewer began before worker"]],
  ["worker scout reviewer", ["without: planner", "worker began before scout"]],
])("%s", async (phases, lapses) => {
  expect(await lapsesOf(({ run }) => run(...phases.split(" ")))).toEqual(lapses.map(warning));
});

test("phases that run together are out of order, in whatever order they end", async () => {
  const lapses = await lapsesOf(({ run, begin }) => {
    run("scout", "planner");
    for (const end of [begin("worker"), begin("reviewer")]) end();
  });
  expect(lapses).toEqual([warning("reviewer began before worker")]);
});

test("neither a call that failed nor a delegate's own call is a phase", async () => {
  const lapses = await lapsesOf(({ run, begin }) => {
    begin("scout", { status: "error" })();
    run("planner", "worker");
    begin("reviewer", { agent: "worker" })();
  });
  expect(lapses).toEqual([warning("without: scout, reviewer")]);
});
