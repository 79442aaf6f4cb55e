import type { Claim } from "../claim.js";
import { type Original, writeFiles } from "../copy/files.js";
import { CONTROL, type Host, type OnDisk } from "../hosts/host.js";
import { serveModel } from "../model/server.js";
import type { Ending } from "../process/run.js";
import { type Machine, withScratch } from "../process/scratch.js";
import { attemptsFor } from "./attempts.js";
import { furnish } from "./effects.js";
import { MAIN_TASK, type Part, Script, type Sighting } from "./script.js";

export interface Subject extends Part, OnDisk {
  claim: Claim;
}

export interface Stage {
  host: Host;
  /** The host's executable. */
  command: string;
  original: Original;
  machine: Machine;
  onDone(): void;
}

export interface Session {
  sightings: ReadonlyMap<Part, Sighting>;
  control: Sighting;
  ending: Ending;
  /** The host does not start with the user's files, and does without them. */
  isStoppedByFiles?: boolean;
}

const SECONDS = { toStart: 90, perTurn: 2 };

export function subjectOf(claim: Claim, host: Host, original: Original): Subject {
  const onDisk = host.describe(original, claim);
  const attempts = attemptsFor(claim.asked, onDisk.servers, host);
  return { ...onDisk, claim, attempts, key: JSON.stringify([onDisk.restriction, claim.asked]) };
}

/** Spawns the control and then each agent, all in one run of the host. */
export async function holdSession(stage: Stage, subjects: readonly Subject[]): Promise<Session> {
  const session = await runHost(stage, subjects, true);
  if (session.control.request || session.ending.isLate) return session;
  const bare = await runHost(stage, [], false);
  return { ...session, isStoppedByFiles: !!bare.control.request };
}

function runHost(stage: Stage, subjects: readonly Subject[], hasFiles: boolean): Promise<Session> {
  const { host, command, original, machine } = stage;
  const attempts = new Map(subjects.flatMap((one) => one.attempts).map((attempt) => [attempt.call, attempt]));
  const control: Part = { name: CONTROL, key: CONTROL, attempts: [...attempts.values()] };
  const parts = [control, ...subjects];
  const turns = parts.reduce((sum, part) => sum + part.attempts.length, 0);

  return withScratch(machine, async (scratch) => {
    const script = new Script(host, parts, scratch.project, (part) => part !== control && stage.onDone());
    const { url, port, close } = await serveModel(host.protocol, script.reply, script.mcp);
    try {
      await furnish(scratch);
      if (hasFiles) writeFiles(scratch.project, host.copy(original, url));
      const run: typeof scratch.run = (words, options) => scratch.run(words, { port, ...options });
      const servers = [...script.servers.keys()];
      const launch = await host.launch({ ...scratch, run, command, url, servers, task: MAIN_TASK });
      const seconds = SECONDS.toStart + SECONDS.perTurn * turns;
      const ending = await run(launch.command, { env: launch.env, seconds });
      return { sightings: script.sightings, control: script.sightings.get(control) as Sighting, ending };
    } finally {
      close();
    }
  });
}
