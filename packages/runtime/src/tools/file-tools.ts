import { type CompositeBackend, createFilesystemMiddleware } from "deepagents";
import type { AgentMiddleware } from "langchain";

/** The argument in which each file tool takes a path. */
export const PATH_KEYS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    read_file: "file_path",
    write_file: "file_path",
    edit_file: "file_path",
    ls: "path",
    glob: "path",
    grep: "path",
  }),
);

// DeepAgents' own description tells the model that it is in a sandbox.
const EXECUTE = `Runs a bash command on the user's own machine, and returns its output and exit code. It starts in \
the project's root, which the file tools call "/", so give it paths from there with no leading slash. It gets no input.`;

/** No `delete`: it removes whole folders, and no tool that an agent can ask for stands for that. */
export function fileTools(backend: CompositeBackend): AgentMiddleware {
  return createFilesystemMiddleware({
    backend,
    tools: ["ls", "read_file", "write_file", "edit_file", "glob", "grep", "execute"],
    customToolDescriptions: { execute: EXECUTE },
  });
}
