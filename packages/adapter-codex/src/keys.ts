import { findMismatch, type KeyRule, type KeyTable } from "@rolecast/plugin-kit";
import { isMap } from "@rolecast/schema";

const FILLED: KeyRule = { expects: "text that is not blank", test: isFilled };
const TEXT_MAP: KeyRule = { expects: "a map of text", test: (value) => isMapOf(value, "text") };
const SECONDS: KeyRule = {
  expects: "seconds",
  test: (value) => Number.isFinite(value) && Number(value) >= 0,
};

const SERVER: KeyTable = {
  enabled: "boolean",
  required: "boolean",
  enabled_tools: "list",
  disabled_tools: "list",
  startup_timeout_ms: "count",
  startup_timeout_sec: SECONDS,
  tool_timeout_sec: SECONDS,
};
const LOCAL_SERVER: KeyTable = {
  ...SERVER,
  command: "text",
  args: "list",
  cwd: "text",
  env: TEXT_MAP,
  env_vars: "list",
};
const REMOTE_SERVER: KeyTable = {
  ...SERVER,
  url: "text",
  bearer_token_env_var: "text",
  http_headers: TEXT_MAP,
  env_http_headers: TEXT_MAP,
};

const SKILL: KeyTable = { name: "text", path: "text", enabled: "boolean" };
const SKILL_SETTINGS: KeyTable = {
  include_instructions: "boolean",
  bundled: { expects: "a switch", test: (value) => fits(value, { enabled: "boolean" }) },
  config: {
    expects: "a list of skills",
    test: (value) => Array.isArray(value) && value.every((skill) => fits(skill, SKILL, "enabled")),
  },
};

const WORKSPACE_WRITE: KeyTable = {
  writable_roots: "list",
  network_access: "boolean",
  exclude_tmpdir_env_var: "boolean",
  exclude_slash_tmp: "boolean",
};

/** Keys that Codex checks, and then leaves as the session has them. */
export const IGNORED_KEYS: KeyTable = {
  sandbox_mode: ["read-only", "workspace-write", "danger-full-access"],
  sandbox_workspace_write: {
    expects: `a map with any of ${Object.keys(WORKSPACE_WRITE).join(", ")}`,
    test: (value) => fits(value, WORKSPACE_WRITE),
  },
  default_permissions: FILLED,
  approval_policy: ["untrusted", "on-failure", "on-request", "never"],
  web_search: ["disabled", "cached", "indexed", "live"],
  mcp_servers: {
    expects: "a map of servers, each with either a command or a url, and the settings of that kind",
    test: (value) =>
      isMap(value) &&
      Object.values(value).every(
        (one) => fits(one, LOCAL_SERVER, "command") || fits(one, REMOTE_SERVER, "url"),
      ),
  },
  model_provider: FILLED,
  model_instructions_file: FILLED,
  model_context_window: "count",
  model_auto_compact_token_limit: "count",
  tool_output_token_limit: "count",
};

/** One value that breaks these rules makes Codex drop the whole agent. */
export const KEYS: KeyTable = {
  model: FILLED,
  // Codex loads any word here, and then fails to spawn the agent.
  model_reasoning_effort: ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"],
  model_reasoning_summary: ["auto", "concise", "detailed", "none"],
  model_verbosity: ["low", "medium", "high"],
  personality: ["none", "friendly", "pragmatic"],
  service_tier: FILLED,
  nickname_candidates: {
    expects: "a list of different names, made of ASCII letters, digits, spaces, - and _",
    test: (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      value.every((name) => isFilled(name) && /^[\w -]+$/.test(name)) &&
      new Set(value.map((name) => name.trim())).size === value.length,
  },
  features: { expects: "a map of true or false", test: (value) => isMapOf(value, "boolean") },
  skills: {
    expects: "a map such as { config: [{ name: deploy, enabled: false }] }",
    test: (value) => fits(value, SKILL_SETTINGS),
  },
  ...IGNORED_KEYS,
};

export function isFilled(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

function isMapOf(value: unknown, rule: KeyRule): boolean {
  return isMap(value) && Object.values(value).every((item) => !findMismatch(rule, item));
}

function fits(value: unknown, table: KeyTable, required?: string): boolean {
  if (!isMap(value) || (required && !(required in value))) return false;
  return Object.entries(value).every(
    ([key, item]) => Object.hasOwn(table, key) && !findMismatch(table[key] ?? "any", item),
  );
}
