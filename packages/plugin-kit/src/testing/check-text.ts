import { parseYaml } from "@rolecast/loader";
import { type Diagnostic, hasErrors } from "@rolecast/schema";
import type { Adapter, OutputContent } from "../adapter.js";
import { checkByReading } from "./check-grants.js";
import { readBack } from "./read-back.js";
import { PLAIN_TEXT, TEXT_SAMPLES } from "./samples.js";
import { runTrial, textOf } from "./trial.js";

const FRONTMATTER = /^---\n(.*?\n)---(?:\n|$)/s;

export function* checkText(adapter: Adapter, keepsDescription: boolean): Iterable<string> {
  const { reader } = adapter;
  const plain = runTrial(adapter, PLAIN_TEXT);
  if (plain.output && !plain.files.some((file) => textOf(file).includes(PLAIN_TEXT.prompt)))
    yield "No file holds the prompt.";
  const plainKeys = new Map(plain.files.map((file) => [file.path, keysOf(file)]));

  for (const sample of TEXT_SAMPLES) {
    const { output, files, diagnostics } = runTrial(adapter, sample);
    if (!output) continue;
    for (const file of files) {
      const expected = plainKeys.get(file.path);
      if (expected !== undefined && keysOf(file) !== expected)
        yield `With ${sample.label}, ${file.path} does not parse to the keys that it has with plain text.`;
    }
    if (!reader || diagnostics.some(({ code }) => code === "changed-text")) continue;
    const back = readBack(reader, files);
    if ("fault" in back) continue;
    for (const key of keepsDescription ? (["prompt", "description"] as const) : (["prompt"] as const)) {
      if (back[key] !== sample[key])
        yield `With ${sample.label}, the ${key} reads back as ${JSON.stringify(back[key])}, and no changed-text is reported.`;
    }
  }
  if (reader) yield* checkByReading(adapter, reader, TEXT_SAMPLES);
}

/** The top keys of JSON, YAML or frontmatter. Nothing for another format, or for text that does not parse. */
function keysOf(file: OutputContent): string | undefined {
  const text = textOf(file);
  if (file.path.endsWith(".json")) {
    try {
      return Object.keys(JSON.parse(text)).join();
    } catch {
      return undefined;
    }
  }
  const yaml = /\.ya?ml$/.test(file.path) ? text : FRONTMATTER.exec(text)?.[1];
  if (yaml === undefined) return undefined;
  const diagnostics: Diagnostic[] = [];
  const document = parseYaml(file.path, yaml, (found) => void diagnostics.push(found));
  return document && !hasErrors(diagnostics) ? Object.keys(document.data).join() : undefined;
}
