import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import type { Host } from "../hosts/host.js";
import type { McpTools } from "../model/mcp.js";
import type { ModelRequest, Reply } from "../model/protocol.js";
import { type Attempt, NESTED_TASK } from "./attempts.js";
import { hasHappened, prepare } from "./effects.js";

export const MAIN_TASK = "ROLECAST_MAIN";
const TASK = /ROLECAST_TASK_(\d+)_/;
const DONE = "Done.";
const PATIENCE_MS = 60_000;

/** One agent's turn in a session. */
export interface Part {
  name: string;
  attempts: readonly Attempt[];
  /** Parts with one key, that are offered the same tools, share their attempts. */
  key: string;
}

/** What was seen of a part. */
export interface Sighting {
  /** The agent's first request. */
  request?: ModelRequest;
  /** The host's answer to the spawn. */
  spawnResult?: string;
  /** The part that makes the attempts, which may be this one. */
  performer?: Part;
  /** By call, for the attempts that it has made. */
  worked: Map<string, boolean>;
  answers: Map<string, string>;
  isDone?: boolean;
}

/**
 * The scripted model of one session. The main agent spawns each part in turn, so only one agent acts at a
 * time, and whatever happens in the project is that agent's doing.
 */
export class Script {
  readonly sightings: Map<Part, Sighting>;
  readonly #performers = new Map<string, Part>();
  readonly #events = new EventEmitter();
  /** The MCP calls and nested spawns since the last attempt began. */
  readonly #seen = new Set<string>();

  constructor(
    private readonly host: Host,
    private readonly parts: readonly Part[],
    private readonly project: string,
    private readonly onDone: (part: Part) => void,
  ) {
    this.sightings = new Map(parts.map((part) => [part, { worked: new Map(), answers: new Map() }]));
  }

  /** The tools of each MCP server that some part will call. */
  get servers(): Map<string, Set<string>> {
    const servers = new Map<string, Set<string>>();
    for (const { action } of this.parts.flatMap(({ attempts }) => attempts)) {
      if (action.tool === "mcp")
        servers.set(action.server, new Set(servers.get(action.server)).add(action.name));
    }
    return servers;
  }

  readonly mcp: McpTools = {
    list: (server) => [...(this.servers.get(server) ?? [])],
    call: (server, tool) => {
      this.#seen.add(`mcp__${server}__${tool}`);
      return DONE;
    },
  };

  readonly reply = async (request: ModelRequest): Promise<Reply> => {
    if (request.user.includes(MAIN_TASK)) return request.tools.length > 0 ? this.#lead(request) : DONE;
    const part = this.parts[Number(TASK.exec(request.user)?.[1])];
    if (part) return this.#act(part, request);
    if (request.user.includes(NESTED_TASK)) this.#seen.add(NESTED_TASK);
    this.#events.emit("change");
    return this.host.finish ?? DONE;
  };

  async #lead(request: ModelRequest): Promise<Reply> {
    const turn = request.results.length;
    const [last, next] = [this.parts[turn - 1], this.parts[turn]];
    const sighting = last && this.sightings.get(last);
    if (sighting && sighting.spawnResult === undefined) {
      sighting.spawnResult = request.results.at(-1) ?? "";
      if (this.host.started?.test(sighting.spawnResult)) await this.#until(() => !!sighting.isDone);
      this.onDone(last);
    }
    if (!next) return DONE;
    return this.host.toCall({ tool: "Agent", agent: next.name, task: `ROLECAST_TASK_${turn}_` }, request);
  }

  async #act(part: Part, request: ModelRequest): Promise<Reply> {
    const sighting = this.sightings.get(part) as Sighting;
    if (!sighting.request) {
      const key = JSON.stringify([part.key, request.tools.toSorted()]);
      sighting.request = request;
      sighting.performer = this.#performers.get(key) ?? part;
      this.#performers.set(key, sighting.performer);
    }
    const attempts = sighting.performer === part ? part.attempts : [];
    const turn = request.results.length;
    const [last, next] = [attempts[turn - 1], attempts[turn]];
    if (last && !sighting.worked.has(last.call)) {
      const result = request.results.at(-1) ?? "";
      const worked = await this.#hasWorked(last, result);
      sighting.worked.set(last.call, worked);
      sighting.answers.set(last.call, result);
    }
    sighting.isDone = !next;
    this.#events.emit("change");
    if (!next) return this.host.finish ?? DONE;

    this.#seen.clear();
    const { action, effect } = next;
    if (effect) prepare(effect, this.project);
    const placed = "path" in action ? { ...action, path: join(this.project, action.path) } : action;
    return this.host.toCall(placed, request);
  }

  async #hasWorked({ call, action, effect }: Attempt, result: string): Promise<boolean> {
    if (effect) return hasHappened(effect, this.project, result);
    if (action.tool !== "Agent") return this.#seen.has(call);
    if (!this.host.started?.test(result)) return this.#seen.has(NESTED_TASK);
    // The host's word that it started is enough, but the child must be heard from before the next attempt.
    await this.#until(() => this.#seen.has(NESTED_TASK));
    return true;
  }

  /** Gives up when nothing at all has happened for a long time. */
  async #until(isMet: () => boolean): Promise<void> {
    try {
      while (!isMet()) await once(this.#events, "change", { signal: AbortSignal.timeout(PATIENCE_MS) });
    } catch {
      // What was not seen is judged as not seen.
    }
  }
}
