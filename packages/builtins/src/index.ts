import { fileURLToPath } from "node:url";

/** The folder that holds the built-in `agents/`, `skills/` and `partials/`. */
export const builtinsFolder: string = fileURLToPath(new URL("..", import.meta.url));
