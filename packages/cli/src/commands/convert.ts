import type { ConvertOptions } from "@rolecast/compiler";
import type { Command } from "commander";
import {
  cwdOf,
  examples,
  fromOption,
  guardsOption,
  jsonOption,
  listOption,
  onWidenOption,
  type ReportFlags,
  verboseOption,
} from "../options.js";

type Flags = ReportFlags & Omit<ConvertOptions, "adapters" | "path" | "targets"> & { to: string[] };

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("export one host's agents to others, with no set-up")
    .argument("<path>", "a project, a plugin, a folder of agents or one file")
    .addOption(listOption("--to <names>", "the targets to write").makeOptionMandatory())
    .requiredOption("--out <dir>", "the folder to write in")
    .addOption(fromOption())
    .option("--dry-run", "write nothing, and show what would change")
    .option("--force", "replace files that are already there and differ")
    .addOption(guardsOption())
    .addOption(onWidenOption())
    .addOption(verboseOption())
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        "convert . --to codex,opencode --out .",
        "convert reviewer.md --to claude-plugin,dscc --out exported",
      ),
    )
    .action(async (path: string, flags: Flags, command: Command) => {
      const cwd = cwdOf(command);
      const { convert, setUp, presentBuild } = await import("../engine.js");
      const setup = await setUp(command, "user");
      const result = await convert({ ...flags, ...setup, cwd, path, targets: flags.to });
      presentBuild(result, { ...flags, isPreview: !!flags.dryRun });
    });
}
