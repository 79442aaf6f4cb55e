import { Command, CommanderError } from "commander";
import { addAdapterCreate } from "./commands/adapter-create.js";
import { addAgentCreate } from "./commands/agent-create.js";
import { addAudit } from "./commands/audit.js";
import { addBuild } from "./commands/build.js";
import { addCompletion } from "./commands/completion.js";
import { addConvert } from "./commands/convert.js";
import { addExplain } from "./commands/explain.js";
import { addImport } from "./commands/import.js";
import { addInit } from "./commands/init.js";
import { addList } from "./commands/list.js";
import { addVerify } from "./commands/verify.js";
import { EXIT } from "./exit.js";
import { version } from "./version.js";

export async function run(argv: readonly string[]): Promise<void> {
  const program = new Command("rolecast")
    .description("Write an AI sub-agent once, and compile it for every host.")
    .version(version)
    .option("--cwd <dir>", "run as if in this folder")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for usage.")
    .hook("preAction", (top, command) => void command.setOptionValue("cwd", top.opts().cwd))
    .exitOverride();
  for (const add of [
    addInit,
    addAgentCreate,
    addAdapterCreate,
    addBuild,
    addConvert,
    addImport,
    addAudit,
    addVerify,
    addList,
    addExplain,
    addCompletion,
  ])
    add(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
  }
}
