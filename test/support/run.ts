import { readdirSync } from "node:fs";
import { project } from "./project.js";
import { scriptedModel } from "./scripted-model.js";

/** A project, and a scripted model that `go` runs its agents on. */
export async function stage(files, script, provider = "anthropic") {
  const here = project(files);
  const model = await scriptedModel(script);
  const go = (...args) => here.start(["run", ...args, "--model", `${provider}:scripted`], model.env);
  const records = () =>
    readdirSync(here.path(".rolecast/runs"))
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map((name) => JSON.parse(here.read(`.rolecast/runs/${name}`)));
  /** The project's files, without the records. */
  const work = () =>
    Object.fromEntries(Object.entries(here.snapshot()).filter(([file]) => !file.startsWith(".rolecast/")));
  return { ...here, model, go, records, work };
}
