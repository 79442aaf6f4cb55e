import { isDeepStrictEqual } from "node:util";
import { findPathFault } from "@rolecast/schema";
import type { Adapter, OutputContent } from "../adapter.js";
import { NAME_SAMPLES, TOOL_SAMPLES } from "./samples.js";
import { runTrial, textOf } from "./trial.js";

export function* checkDeterminism(adapter: Adapter): Iterable<string> {
  const today = new Date().toISOString().slice(0, "yyyy-mm-dd".length);
  const trials = TOOL_SAMPLES.map((sample) => runTrial(adapter, sample));
  // The other order shows what is carried over from one agent to the next.
  for (const { sample, files, output } of trials.toReversed()) {
    const again = runTrial(adapter, sample);
    if (!isDeepStrictEqual([files, output?.grant], [again.files, again.output?.grant]))
      yield `Two runs differ for ${sample.label}.`;
    for (const { path, content } of files) {
      if (typeof content !== "string") continue;
      if (content.includes(today)) yield `${path} holds today's date.`;
      if (content.includes("\r\n")) yield `${path} has CRLF line endings.`;
    }
  }
}

export function* checkPaths(adapter: Adapter): Iterable<string> {
  const written = new Map<string, string>();
  for (const sample of NAME_SAMPLES) {
    const { files, output } = runTrial(adapter, sample, { guards: true });
    for (const file of files) {
      const fault = findPathFault(file.path) ?? findPlaceFault(adapter, file);
      if (fault) yield `For ${sample.label} it writes ${JSON.stringify(file.path)}: ${fault}.`;
    }
    for (const file of output?.files ?? []) {
      const key = file.path.toLowerCase();
      if ((written.get(key) ?? textOf(file)) !== textOf(file))
        yield `Two agents both write ${file.path}. Name it by \`agent.slug\`, or write it in \`finish\`.`;
      written.set(key, textOf(file));
    }
  }
}

function findPlaceFault(
  { folders, shared = {} }: Adapter,
  { path, entry }: OutputContent,
): string | undefined {
  if (entry !== undefined) return path in shared ? undefined : "that file is not in `shared`";
  const own = [folders.agents, folders.skills ?? [], folders.other ?? []].flat();
  return own.some((folder) => `${path}/`.startsWith(`${folder}/`)) ? undefined : "it is outside `folders`";
}
