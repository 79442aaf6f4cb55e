import { canonicalRule } from "./tools.js";

/** clawft's tools, each with its counterpart. `spawn` starts a process there, not an agent. */
export const CLAWFT_TOOLS: Readonly<Record<string, readonly string[]>> = {
  read_file: ["Read"],
  write_file: ["Write"],
  edit_file: ["Edit"],
  list_directory: ["Glob"],
  exec_shell: ["Bash"],
  spawn: ["Bash"],
  web_search: ["WebSearch"],
  web_fetch: ["WebFetch"],
  delegate_task: ["Agent"],
  memory_read: [],
  memory_write: [],
  message: [],
  render_ui: [],
  voice_listen: [],
  voice_speak: [],
  audio_transcribe: [],
  audio_synthesize: [],
};

/** An `allowed_tools` entry in our vocabulary. A name with no counterpart stays as it is. */
export function fromClawftTool(name: string): string {
  if (Object.hasOwn(CLAWFT_TOOLS, name)) return CLAWFT_TOOLS[name]?.[0] ?? name;
  return canonicalRule(name) ?? (/^[\w-]+__[\w-]+$/.test(name) ? `mcp__${name}` : name);
}
