import { isDeepStrictEqual } from "node:util";
import { compareGrants, type ToolPolicy } from "@rolecast/schema";
import type { Adapter } from "../adapter.js";
import type { Reader } from "../reader.js";
import { readBack } from "./read-back.js";
import { type Sample, TOOL_SAMPLES } from "./samples.js";
import { runTrial, type Trial } from "./trial.js";

export function* checkGrants(adapter: Adapter): Iterable<string> {
  if (adapter.reader) yield* checkByReading(adapter, adapter.reader, TOOL_SAMPLES);
  yield* checkByTwins(
    [false, true].flatMap((guards) => TOOL_SAMPLES.map((sample) => runTrial(adapter, sample, { guards }))),
  );
}

/** What the reader finds in the files is what the host grants at the least. */
export function* checkByReading(
  adapter: Adapter,
  reader: Reader,
  samples: readonly Sample[],
): Iterable<string> {
  for (const sample of samples) {
    const { output, files } = runTrial(adapter, sample);
    if (!output) continue;
    const back = readBack(reader, files);
    if ("fault" in back) {
      yield `For ${sample.label}, ${back.fault}`;
      continue;
    }
    const hidden = findUnreported(sample.tools, output.grant, back.tools);
    if (hidden) yield `For ${sample.label}, the files read back with ${hidden}, which \`grant\` leaves out.`;
  }
}

/** A host sees only the files. Where two agents get the same ones, neither can have less than the other. */
function* checkByTwins(trials: readonly Trial[]): Iterable<string> {
  const claims = trials.flatMap(({ sample, files, output }) =>
    output ? [{ sample, files, grant: output.guarded ?? output.grant }] : [],
  );
  for (const { sample, files, grant } of claims) {
    for (const twin of claims) {
      const hidden = isDeepStrictEqual(files, twin.files) && findUnreported(sample.tools, grant, twin.grant);
      if (!hidden) continue;
      const other = twin.sample === sample ? "that agent without guards" : twin.sample.label;
      yield `For ${sample.label}, it claims to withhold ${hidden}, but writes the same files as for ${other}.`;
      break;
    }
  }
}

/** What `real` gives beyond the request, and a report made from `claimed` would not tell the user. */
function findUnreported(asked: ToolPolicy, claimed: ToolPolicy, real: ToolPolicy): string | undefined {
  const [told, found] = [compareGrants(asked, claimed), compareGrants(asked, real)];
  const gains = found.gains.filter((gain) => !told.gains.includes(gain));
  if (gains.length > 0) return `${gains.join(", ")} access`;
  return found.widened && !told.widened ? "more tools" : undefined;
}
