import type { CommandCall } from "@rolecast/plugin-kit";
import { Problem } from "./problem.js";

export const DEFAULT_MAX_COMMENTS = 500;

export const OPTIONS = [
  { flags: "--no-comments", description: "do not read the issue's comments" },
  {
    flags: "--max-comments <count>",
    description: `read only the newest comments (default: ${DEFAULT_MAX_COMMENTS})`,
  },
  { flags: "--no-comment", description: "post nothing to Linear" },
];

export interface IssueReference {
  identifier: string;
  /** Known only from a URL. */
  workspace?: string | undefined;
}

export interface Usage {
  reference: IssueReference;
  /** Nothing when the user set no limit. */
  maxComments: number | undefined;
  mayPost: boolean;
}

const REFERENCE = /^(?:(?:https:\/\/)?linear\.app\/([^/]+)\/issue\/(\w+-\d+)(?:[/?#].*)?|(\w+-\d+))$/i;

export function parseReference(text: string): IssueReference | undefined {
  const [, workspace, inUrl, alone] = REFERENCE.exec(text.trim()) ?? [];
  const identifier = (inUrl ?? alone)?.toUpperCase();
  return identifier ? { identifier, workspace: workspace?.toLowerCase() } : undefined;
}

export function readUsage({ args: [issue = ""], options }: CommandCall): Usage {
  const reference = parseReference(issue);
  if (!reference) {
    const hint = "Give an identifier such as TEAM-123, or the issue's URL.";
    throw new Problem("usage", `"${issue}" does not name a Linear issue.`, { hint });
  }
  const limit = options.maxComments;
  if (limit !== undefined && !/^\d+$/.test(String(limit))) {
    const hint = "For example, --max-comments=20.";
    throw new Problem("usage", `--max-comments must be a whole number, not "${limit}".`, { hint });
  }
  const given = limit === undefined ? undefined : Number(limit);
  return {
    reference,
    maxComments: options.comments === false ? 0 : given,
    mayPost: options.comment !== false,
  };
}
