import type { Message } from "@rolecast/renderer";
import type { Diagnostic } from "@rolecast/schema";
import { createCollector } from "../result.js";
import type { Place } from "../sources/project.js";
import { type ContextFiles, setStage } from "./stage.js";

export interface PromptOptions extends Place, ContextFiles {
  agent: string;
  /** For `$ARGUMENTS` and `${1}`. */
  args?: string | undefined;
}

export interface PromptResult {
  /** Empty after an error. */
  messages: Message[];
  diagnostics: Diagnostic[];
}

/** The messages that an agent of any level would be sent. No model is called. */
export async function prompt(options: PromptOptions): Promise<PromptResult> {
  const { diagnostics, report } = createCollector();
  const stage = setStage(options, [options.agent], report);
  const agent = stage?.named[0];
  const messages =
    agent && (await stage.contextOf(agent, { args: options.args ?? "", ...stage.extras }, report));
  return { messages: messages ?? [], diagnostics };
}
