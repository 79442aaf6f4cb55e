import { toMarkdown } from "@rolecast/plugin-kit";
import type { Renderer } from "@rolecast/renderer";
import type { FileContent, Report, ResolvedSkill } from "@rolecast/schema";

/** Claude Code runs !`command`, and a block fenced with ```!, when it loads a skill. */
const INLINE_SHELL = /(^|\s)!`[^`]+`|^[^\S\n]*```!/m;

/** Renders each skill once. A skill is the same for every target. */
export class SkillFiles {
  readonly #texts = new Map<ResolvedSkill, string | undefined>();

  constructor(
    private readonly renderer: Renderer,
    private readonly noticeFor: (source: string) => string,
    private readonly report: Report,
  ) {}

  /** Nothing when its template fails. */
  textOf(skill: ResolvedSkill): string | undefined {
    if (!this.#texts.has(skill)) this.#texts.set(skill, this.renderer.skill(skill, this.report));
    return this.#texts.get(skill);
  }

  runsShell(skill: ResolvedSkill): boolean {
    return "hooks" in skill.keys || INLINE_SHELL.test(this.textOf(skill) ?? "");
  }

  filesOf(skill: ResolvedSkill, skillsFolder: string): FileContent[] {
    const text = this.textOf(skill);
    if (text === undefined) return [];
    const keys = { name: skill.slug, description: skill.description, ...skill.keys };
    const main = { path: "SKILL.md", content: toMarkdown(this.noticeFor(skill.origin.file), keys, text) };
    return [main, ...skill.files].map((file) => ({
      ...file,
      path: `${skillsFolder}/${skill.slug}/${file.path}`,
    }));
  }
}
