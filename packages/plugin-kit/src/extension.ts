import type { Capability, Config, Diagnostic } from "@rolecast/schema";
import type { Adapter } from "./adapter.js";

/** What an extension's `register` is handed. Register everything before returning: it cannot be async. */
export interface ExtensionApi {
  /** Its `extension_settings`, overwritten by the `config` of its manifest and of its entry. */
  readonly config: Readonly<Record<string, unknown>>;
  /** Nothing outside a project, and in a command that does not work on one. */
  getProjectRoot(): string | undefined;
  registerAdapter(adapter: Adapter): void;
  registerSubagent(spec: SubagentSpec): void;
  /** Text for the base prompt. It is collected, and is no part of what a build writes. */
  registerPrompt(text: string): void;
  registerCommand(command: ExtensionCommand): void;
  registerFilter(name: string, filter: LiquidFilter): void;
  on<E extends keyof ExtensionEvents>(event: E, handler: EventHandler<E>): void;
}

/** An agent, with the keys of an agent file. */
export interface SubagentSpec {
  name: string;
  description?: string;
  system_prompt?: string;
  tools?: string | readonly string[];
  [key: string]: unknown;
}

/** Synchronous. The same input must give the same output, or builds stop being repeatable. */
export type LiquidFilter = (value: unknown, ...args: unknown[]) => unknown;

export interface ExtensionCommand {
  name: string;
  description: string;
  /** As in a usage line: `<issue> [labels...]`. */
  arguments?: string;
  /** With `flags` as in a usage line: `-n, --limit <count>`. */
  options?: readonly { flags: string; description: string }[];
  /** A number that it returns, or resolves to, is the exit code. */
  run(call: { args: string[]; options: Record<string, unknown>; cwd: string }): unknown;
}

/** Each event's payload. */
export interface ExtensionEvents {
  /** Before any source is read. `preview` is set in a check or dry run, which writes nothing. */
  build_start: { preview: boolean };
  /** After a build that started, whether or not it had errors. */
  build_end: {
    preview: boolean;
    files: { path: string; target: string; action: string }[];
    agents: { name: string; target: string; status: string; gains: Capability[]; lost: string[] }[];
    diagnostics: Diagnostic[];
  };
}

export interface EventContext {
  extension_name: string;
  config: ExtensionApi["config"];
  project_root: string | undefined;
}

export type EventHandler<E extends keyof ExtensionEvents> = (
  payload: ExtensionEvents[E],
  context: EventContext,
) => unknown;

/** All that one extension registered. */
export interface Registrations {
  adapters: Adapter[];
  subagents: SubagentSpec[];
  prompts: string[];
  commands: ExtensionCommand[];
  filters: Record<string, LiquidFilter>;
  handlers: { [E in keyof ExtensionEvents]?: ((payload: ExtensionEvents[E]) => unknown)[] };
}

/** An extension that was found. Unless it is `loaded`, it has registered nothing. */
export interface Extension extends Registrations {
  name: string;
  /** Its path or package, as messages and generated files name it. */
  source: string;
  level: "user" | "project" | "command-line";
  status: "loaded" | "failed" | "disabled" | "replaced";
}

/** What `@rolecast/extensions` gives, and the compiler takes. */
export interface ExtensionSet {
  found: Extension[];
  diagnostics: Diagnostic[];
}

/** Where extensions may come from. No code is loaded from a level that is left out. */
export interface ExtensionPlaces {
  cwd: string;
  home: string;
  user?: { folder: string; config?: Config | undefined } | undefined;
  project?: { root: string; folder: string; config?: Config | undefined } | undefined;
}
