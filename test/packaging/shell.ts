import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { repository } from "../support/project.js";

// `npm run` hands down its settings and the checkout's programs. A user's shell has neither.
const inherited =
  /^(npm_(?!config_(registry|cafile|userconfig|.*proxy)$)|pnpm_(?!home)|init_cwd$|node_path$)/i;
const userEnvironment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(repository))
    .join(delimiter),
  npm_config_audit: "false",
  npm_config_fund: "false",
  TURBO_TELEMETRY_DISABLED: "1",
};

/** Runs a program and gives its standard output. A failure carries all that it printed. */
export const run = (cwd, [program, ...args], env = {}) =>
  new Promise((resolve, reject) => {
    const options = { cwd, env: { ...userEnvironment, ...env }, maxBuffer: 2 ** 26, timeout: 280_000 };
    execFile(program, args, options, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Writes files below a folder, objects as JSON, and gives the folder back. */
export function write(folder, files) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}
