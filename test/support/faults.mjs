// Preloaded into the CLI. FAULT=<what>:<n> strikes the nth change to the disk: SIGKILL ends the process
// there, and an error code such as ENOSPC fails that change and each later one that the code applies to.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [fault, nth] = process.env.FAULT.split(":");
const ADDING = ["writeFileSync", "openSync", "mkdirSync", "renameSync"];
const REMOVING = ["rmSync", "unlinkSync", "rmdirSync"];
let changes = 0;
let isNested = false;

function changesDisk(name, [path, flags]) {
  if (name === "openSync") return /[wa]/.test(flags);
  if (name === "mkdirSync") return !fs.existsSync(path);
  return !REMOVING.includes(name) || fs.existsSync(path);
}

for (const name of fault === "ENOSPC" ? ADDING : [...ADDING, ...REMOVING]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (isNested || !String(args[0]).startsWith(process.cwd()) || !changesDisk(name, args))
      return real(...args);
    isNested = true;
    try {
      if (++changes < Number(nth)) return real(...args);
      const [path, content, options] = args;
      if (name === "writeFileSync" && fault !== "EACCES")
        real(path, content.slice(0, content.length / 2), options);
      if (fault === "SIGKILL") process.kill(process.pid, fault);
      throw Object.assign(new Error(fault), { code: fault, syscall: name });
    } finally {
      isNested = false;
    }
  };
}
syncBuiltinESMExports();
