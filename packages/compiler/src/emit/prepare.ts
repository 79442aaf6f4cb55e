import { posix } from "node:path";
import type { Adapter, HostAgent } from "@rolecast/plugin-kit";
import type { Renderer } from "@rolecast/renderer";
import {
  accessTo,
  type Config,
  diagnostic,
  isDenied,
  LIMITS,
  type Report,
  type ResolvedAgent,
  slugify,
  type ToolPolicy,
} from "@rolecast/schema";
import type { HostKeys } from "./host-keys.js";
import { appendSkills } from "./prompt-skills.js";
import type { SkillFiles } from "./skills.js";
import type { Target } from "./targets.js";

export interface PrepareContext {
  config: Config;
  renderer: Renderer;
  skills: SkillFiles;
  noticeFor(source: string): string;
  report: Report;
}

/** An agent as an adapter sees it, and what was given up on the way. */
export interface Prepared {
  host: HostAgent;
  lost: string[];
  notes: string[];
  /** A model that this host does not have. */
  unmappedModel: string | undefined;
}

/** Gives nothing once it has reported an error. */
export function prepareAgent(
  agent: ResolvedAgent,
  target: Target,
  { keys, withheld, description = agent.description, prompt: text }: HostKeys,
  context: PrepareContext,
): Prepared | undefined {
  const { adapter } = target;
  const onDemand = agent.skills.filter(({ preloaded }) => !preloaded).map(({ skill }) => skill.slug);
  const loading = onDemand.length > 0 ? withSkillTool(agent.tools, adapter) : agent.tools;
  const body = text ? [{ kind: "literal" as const, text, file: agent.origin.file, line: 1 }] : agent.body;
  const prompt = renderPrompt(text ? { ...agent, body } : agent, target, !!loading, context);
  if (prompt === undefined) return undefined;

  const settings = Object.entries(agent.settings);
  const isTaken = ([key]: [string, unknown]): boolean => !!adapter.settings?.some((taken) => taken === key);
  const model = typeof keys.model === "string" ? keys.model : modelOn(adapter, agent.model, context.config);
  const isUnmapped = !model && keys.model === undefined && agent.model !== "inherit";
  return {
    host: {
      name: agent.name,
      slug: slugify(agent.name),
      title: agent.title,
      description,
      prompt,
      model,
      tools: loading ?? agent.tools,
      settings: Object.fromEntries(settings.filter(isTaken)),
      skills: loading ? onDemand : [],
      keys,
      notice: context.noticeFor(agent.origin.file),
      origin: agent.origin,
    },
    lost: [...settings.filter((entry) => !isTaken(entry) && matters(entry)).map(([key]) => key), ...withheld],
    notes: loading ? [] : ["It cannot load skills here, so they are all in its prompt."],
    unmappedModel: isUnmapped ? agent.model : undefined,
  };
}

/** The policy with which it can load skills, or nothing if that would take more than the Skill tool. */
function withSkillTool(tools: ToolPolicy, { folders, skillTool = "Skill" }: Adapter): ToolPolicy | undefined {
  if (!folders.skills || isDenied(tools, skillTool)) return undefined;
  const access = accessTo(tools, skillTool);
  if (access) return access.only ? undefined : tools;
  return skillTool === "Skill" ? { ...tools, allow: [...tools.allow, "Skill"] } : undefined;
}

function renderPrompt(
  agent: ResolvedAgent,
  { adapter, out }: Target,
  canLoadSkills: boolean,
  { renderer, skills, report }: PrepareContext,
): string | undefined {
  const own = renderer.prompt(agent, adapter.name, report);
  if (own === undefined || agent.skills.some(({ skill }) => skills.textOf(skill) === undefined))
    return undefined;
  // Some hosts refuse an agent with no prompt.
  if (agent.skills.length === 0 && own.length * 3 <= LIMITS.promptBytes) return own || agent.description;
  const skillsFolder =
    adapter.skillsInPrompt ?? (adapter.folders.skills && posix.join(out, adapter.folders.skills));
  const prompt = appendSkills(
    own || agent.description,
    agent.skills.map(({ skill, preloaded }) => ({
      name: skill.slug,
      description: skill.description,
      text: skills.textOf(skill) ?? "",
      preloaded: preloaded || !canLoadSkills,
      folder: skillsFolder && `${skillsFolder}/${skill.slug}`,
      hasFiles: skill.files.length > 0,
    })),
  );
  if (Buffer.byteLength(prompt) <= LIMITS.promptBytes) return prompt;
  const message = `The prompt of "${agent.name}" is over the limit of 4 MB.`;
  report(diagnostic("limit-exceeded", { message, hint: "Load its skills on demand.", at: agent.origin }));
  return undefined;
}

function modelOn(adapter: Adapter, model: string | undefined, { models = {} }: Config): string | undefined {
  if (!model) return undefined;
  const find = <T>(map: Readonly<Record<string, T>> | undefined, name: string | undefined): T | undefined =>
    Object.entries(map ?? {}).find(([key]) => key.toLowerCase() === name?.toLowerCase())?.[1];
  const mapped = find(find(models, adapter.name), model) ?? find(find(models, adapter.variantOf), model);
  return mapped ?? (adapter.models?.test(model) ? model : undefined);
}

/** A colour, or a setting at its default, is no loss. */
function matters([key, value]: [string, unknown]): boolean {
  return key !== "color" && value !== false && value !== "default";
}
