import { existsSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./project.js";

/** Real agent files and specs that belong to others, kept beside the repository. Their tests skip without them. */
export const shared = join(repository, "../shared");
export const hasShared = existsSync(join(shared, "corpus"));
