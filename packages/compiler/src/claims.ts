import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Adapter, GUARD, type HostFile } from "@rolecast/plugin-kit";
import { resolve as resolveAgents } from "@rolecast/resolver";
import { type Diagnostic, diagnostic, didYouMean, type Report, type ToolPolicy } from "@rolecast/schema";
import { type AuditOptions, loadSubject, type Subject } from "./audit.js";
import { Workspace } from "./disk/workspace.js";
import { type Compilation, compileSources } from "./emit/compile-sources.js";
import type { Target } from "./emit/targets.js";
import { type AgentReport, createCollector, ignore } from "./result.js";
import { isSameName } from "./sources/find-agent.js";

export interface ClaimOptions extends AuditOptions {
  /** Default: every agent. */
  agents?: readonly string[] | undefined;
}

/** A row of the report, with what it takes to prove it on the host. */
export interface AgentClaim extends AgentReport {
  asked: ToolPolicy;
  /** The name in the host's file. */
  calledAs: string;
  /** The absolute path of the host's project or plugin. */
  folder: string;
  /** From `folder`. */
  files: string[];
}

type Location = Pick<AgentClaim, "calledAs" | "folder" | "files">;
type Locate = (row: AgentReport, compilation: Compilation) => Location | undefined;

/** What the report claims of the files on disk. A host's own agent has a claim only where it has a file. */
export async function listClaims(
  options: ClaimOptions,
): Promise<{ claims: AgentClaim[]; diagnostics: Diagnostic[] }> {
  const { diagnostics, report: collect } = createCollector();
  // Warnings are for `build` and `audit` to give, and so is a verdict on a widened agent.
  const report: Report = (found) => found.severity === "error" && found.code !== "widened" && collect(found);
  const subject = loadSubject(options, report);
  if (!subject) return { claims: [], diagnostics };

  const { layers, config, own } = subject.sources;
  const { agents } = resolveAgents(layers, ignore, { config, own });
  const policies = new Map(agents.map(({ name, tools }) => [name, tools]));
  const isChosen = choose(options.agents ?? [], [...policies.keys()], report);
  const locate = subject.hosts ? locateOriginal(options, subject) : locateGenerated(options, subject);
  const compilation = await compileAsOnDisk(subject, options, report);
  const claims = compilation.agents.flatMap((row) => {
    const asked = policies.get(row.name);
    const place = isChosen(row.name) && locate(row, compilation);
    return place && asked ? { ...row, asked, ...place } : [];
  });
  return { claims, diagnostics };
}

function compileAsOnDisk(
  { root, sources, hosts }: Subject,
  options: AuditOptions,
  report: Report,
): Promise<Compilation> {
  const workspace = new Workspace(root);
  const hasGuard = ({ adapter, out }: Target): boolean =>
    !!adapter.folders.other?.some(
      (folder) => basename(folder) === GUARD && existsSync(resolve(root, out, folder)),
    );
  const choice = { ...options, targets: options.targets ?? hosts };
  return compileSources({ ...sources, hasGuard }, choice, (path) => workspace.readText(path), report);
}

function choose(wanted: readonly string[], names: string[], report: Report): (name: string) => boolean {
  const isAmong = (list: readonly string[], name: string): boolean =>
    list.some((other) => isSameName(other, name));
  for (const name of wanted.filter((one) => !isAmong(names, one))) {
    const hint = `${didYouMean(name, names)}\`rolecast audit\` lists the agents.`;
    report(diagnostic("unknown-agent", { message: `No agent "${name}" is built here.`, hint }));
  }
  return (name) => wanted.length === 0 || isAmong(wanted, name);
}

function locateGenerated({ adapters }: AuditOptions, { root }: Subject): Locate {
  return ({ name, target }, { files, targets }) => {
    const out = targets.find(({ adapter }) => adapter.name === target)?.out ?? ".";
    const own = files
      .filter((file) => file.agent === name && file.targets.includes(target))
      .map(({ path, content }) => ({
        file: path,
        path: out === "." ? path : path.slice(out.length + 1),
        text: String(content),
      }));
    const calledAs = nameIn(own[0], target, adapters) ?? name;
    return { calledAs, folder: resolve(root, out), files: own.map(({ path }) => path) };
  };
}

function locateOriginal({ adapters }: AuditOptions, { root, originals = [] }: Subject): Locate {
  const workspace = new Workspace(root);
  return ({ name, target }) => {
    const { copies = [] } = originals.find(({ fields }) => fields.name === name) ?? {};
    const copy = copies.find(({ adapter }) => adapter.name === target);
    if (!copy) return undefined;
    const whole = copy.originals.find(({ entry }) => entry === undefined)?.path;
    const text = whole && workspace.readText(whole)?.replaceAll("\r\n", "\n");
    const found = text ? nameIn({ file: whole, path: whole, text }, target, adapters) : undefined;
    return {
      calledAs: found ?? copy.fields.name,
      folder: root,
      files: copy.originals.map(({ path }) => path),
    };
  };
}

function nameIn(
  file: HostFile | undefined,
  target: string,
  adapters: readonly Adapter[],
): string | undefined {
  const named = (name: string | undefined): Adapter | undefined => adapters.find((one) => one.name === name);
  const adapter = named(named(target)?.variantOf) ?? named(target);
  return file && adapter?.reader?.identify?.(file, { readFile: () => undefined, report: ignore })[0]?.name;
}
