import { type AgentSettings, capabilityOf, diagnostic } from "@rolecast/schema";
import type { Approval } from "../approval.js";
import type { Session, Worker } from "../session.js";
import { namesFor } from "./names.js";

type Mode = NonNullable<AgentSettings["permission_mode"]>;
type Verdict = "allow" | "ask" | "refuse";
/** `control` is a write to a hidden path, such as `.git/hooks` or `.mcp.json`, where a file can be code that runs. */
type Act = "write" | "control" | "shell";

const always = (verdict: Verdict): Record<Act, Verdict> => ({
  write: verdict,
  control: verdict,
  shell: verdict,
});

const VERDICTS: Record<Mode, Record<Act, Verdict>> = {
  default: always("ask"),
  auto: always("ask"),
  acceptEdits: { ...always("ask"), write: "allow" },
  bypassPermissions: always("allow"),
  dontAsk: always("refuse"),
  plan: always("refuse"),
  delegate: always("refuse"),
};

/** Why the permission mode leaves a worker no use of a tool, if it leaves none. */
export function refuseByMode(session: Session, worker: Worker, tool: string): string | undefined {
  const act = actOf(tool);
  const mode = act && modesOf(session, worker).find((one) => VERDICTS[one][act] === "refuse");
  return mode && `permission_mode is ${mode}, so ${tool} is refused.`;
}

/** Asks where the mode says so, and gives the reason for a no. */
export async function refuseUnlessApproved(
  session: Session,
  worker: Worker,
  request: Approval,
): Promise<string | undefined> {
  const { approve, log } = session;
  const usual = actOf(request.tool);
  if (!usual) return undefined;
  const act = usual === "write" && /(^|\/)\./.test(String(request.input.file_path)) ? "control" : usual;
  if (modesOf(session, worker).every((mode) => VERDICTS[mode][act] === "allow")) return undefined;
  if (approve)
    return (await approve(log.redactor.clean(request))) ? undefined : "The user refused this call.";

  const message = "A write or command needed approval, and there was no terminal to ask in.";
  log.report(diagnostic("not-approved", { message, hint: "Run it in a terminal, or pass --yes." }));
  return "This call was refused: it needs the user's approval, and the user cannot be asked.";
}

export function actOf(tool: string): Act | undefined {
  return namesFor(tool)
    .map(capabilityOf)
    .find((capability) => capability === "write" || capability === "shell");
}

/** All of these must agree. A delegate that sets no mode has its caller's, and a lead has none to pass on. */
function modesOf({ cast }: Session, { member, caller }: Worker): Mode[] {
  const own = member.settings.permission_mode;
  if (!caller || cast.leadTools) return [own ?? "default"];
  const inherited = caller.settings.permission_mode ?? "default";
  return [own ?? inherited, inherited];
}
