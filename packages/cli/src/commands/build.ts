import type { BuildOptions } from "@rolecast/compiler";
import type { Command } from "commander";
import {
  cwdOf,
  examples,
  guardsOption,
  jsonOption,
  listOption,
  onWidenOption,
  type ReportFlags,
  verboseOption,
} from "../options.js";

type Flags = ReportFlags & Omit<BuildOptions, "adapters"> & { target?: string[] };

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("compile the project's agents for its targets")
    .addOption(listOption("-t, --target <names>", "build these targets, and leave the others' files alone"))
    .option("--check", "write nothing, and fail if a generated file is out of date")
    .option("--dry-run", "write nothing, and show what would change")
    .option("--force", "replace files that rolecast did not write, or that were edited")
    .option("--keep-going", "build what has no error, and keep the old output of what has")
    .option("--include-user", "let the build see your own agents and skills")
    .addOption(guardsOption())
    .addOption(onWidenOption())
    .addOption(verboseOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("build", "build --target claude,dscc", "build --check --on-widen error"))
    .action(async (flags: Flags, command: Command) => {
      const cwd = cwdOf(command);
      const { recallBuild } = await import("../unchanged.js");
      const last = recallBuild(cwd, flags);
      if (last?.result) {
        const { presentBuild } = await import("../present/build.js");
        return presentBuild(last.result, { ...flags, isPreview: false });
      }
      const { build, setup, presentBuild } = await import("../engine.js");
      const result = await build({ ...flags, ...setup, cwd, targets: flags.target });
      last?.remember(result, setup.adapters);
      presentBuild(result, { ...flags, isPreview: !!(flags.check || flags.dryRun) });
    });
}
