import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, repository } from "./support/project.js";
import { follow } from "./support/transcript.js";

const tutorial = readFileSync(join(repository, "docs/tutorial.md"), "utf8");

test("every command of the tutorial prints what it shows", () => {
  expect(follow(tutorial, project())).toEqual(tutorial.match(/(?<=^\$ ).*/gm));
});
