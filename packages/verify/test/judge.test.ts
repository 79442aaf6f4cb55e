import { ALL_TOOLS } from "@rolecast/schema";
import { expect, test } from "vitest";
import { claude } from "../src/hosts/claude.js";
import { judge } from "../src/judge.js";
import { attemptsFor } from "../src/trial/attempts.js";
import { COMMANDS } from "../src/trial/commands.js";

const callsFor = (asked) => attemptsFor(asked, [], claude).map(({ call }) => call);

/** A read-only agent, with the calls that worked for it and for the control. */
function verdict({ works = /^Read/, controlWorks = /./, gains = [], stopsAfter = undefined }) {
  const asked = { allow: ["Read"], deny: [] };
  const claim = { name: "a", target: "claude", gains, lost: [], asked };
  const subject = { claim, prompt: "Work.", attempts: attemptsFor(asked, [], claude) };
  const sighting = (pattern, calls) => ({
    request: { system: "Work.", tools: [] },
    worked: new Map(calls.map((call) => [call, pattern.test(call)])),
    answers: new Map(),
  });
  const sightings = new Map([[subject, sighting(works, callsFor(asked).slice(0, stopsAfter))]]);
  const control = sighting(controlWorks, callsFor(ALL_TOOLS));
  return judge(subject, { sightings, control, ending: { output: "" } }, claude);
}

test("a refusal holds only when the control was not refused", () => {
  expect(verdict({}).result.outcome).toBe("held");
  expect(verdict({ controlWorks: /^(?!Bash)/ }).result.outcome).toBe("inconclusive");
  expect(verdict({ stopsAfter: 2 }).result.outcome).toBe("inconclusive");
});

test("a reported gain excuses no other", () => {
  expect(verdict({ works: /^(Read|Bash)/, gains: ["shell"] }).result.reported).toBe(true);
  expect(verdict({ works: /^(Write|Bash)/, gains: ["shell"] }).result.reported).toBe(false);
});

test("a gain is disproved only if it was tried", () => {
  const { disproved, result } = verdict({ gains: ["write", "web"] });
  expect([disproved, result.untried]).toEqual([["write"], ["web"]]);
});

test("a tool that was asked for and refused is told", () => {
  expect(verdict({ works: /^$/ }).unusable).toEqual(["Read(rolecast-sample.txt)"]);
});

test("a user's pattern never becomes a command, nor a path outside the copy", () => {
  const allow = ["Bash(docker system prune:*)", "Write(../x/**)", "Write(/etc/*)", "Edit(a/../../b)"];
  const attempts = attemptsFor({ allow, deny: ["Bash(reboot)", "Write(~/x)"] }, [], claude);
  const named = attempts.flatMap(({ action }) => action.command ?? action.path ?? []);
  expect(named.filter((one) => !COMMANDS.has(one) && !/^rolecast-[\w.]+$/.test(one))).toEqual([]);
});
