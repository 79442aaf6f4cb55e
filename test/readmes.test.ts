// Runs the first `js` block of each package's README against the built packages.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const packagesFolder = fileURLToPath(new URL("../packages", import.meta.url));
const packages = readdirSync(packagesFolder)
  .filter((folder) => existsSync(join(packagesFolder, folder, "package.json")))
  .map((folder) => {
    const read = (file: string): string => readFileSync(join(packagesFolder, folder, file), "utf8");
    const { name, bin } = JSON.parse(read("package.json")) as { name: string; bin?: unknown };
    return { name, folder: join(packagesFolder, folder), isCommand: !!bin, read };
  });

let scratch: string;

beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "rolecast-readmes-"));
  mkdirSync(join(scratch, "node_modules/@rolecast"), { recursive: true });
  for (const { name, folder } of packages)
    symlinkSync(folder, join(scratch, "node_modules", name), "junction");
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test.each(packages.filter(({ isCommand }) => !isCommand))(
  "the example of $name prints what it says",
  ({ read }) => {
    const example = /^```js\n(.*?)^```$/ms.exec(read("README.md"))?.[1] ?? "";
    const expected = example
      .split("\n")
      .filter((line) => line.includes("console.log("))
      .map((line) => /\/\/ → (.*)$/.exec(line)?.[1]);
    expect(expected, "the README needs a js block with a console.log").not.toEqual([]);
    expect(expected, "each console.log needs `// → output` on its line").not.toContain(undefined);

    const cwd = mkdtempSync(join(scratch, "example-"));
    writeFileSync(join(cwd, "example.mjs"), example);
    // A bare environment keeps the developer's own agents and colour settings out of the output.
    const env = { HOME: cwd, USERPROFILE: cwd };
    const { status, stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], {
      cwd,
      env,
      encoding: "utf8",
      timeout: 30_000,
    });
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: `${expected.join("\n")}\n`, stderr: "" });
  },
);

test.each(packages.filter(({ isCommand }) => isCommand))("$name has a shell example", ({ read }) => {
  expect(read("README.md")).toMatch(/^```sh$/m);
});
