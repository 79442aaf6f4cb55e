import type { KeyTable } from "@rolecast/plugin-kit";
import { isMap } from "@rolecast/schema";

const MODEL = /^[^\p{Cc};|&$`(){}<>!#~*?[\]'"\\]+$/u;

/** clawft's keys beside `name`, `description` and `system_prompt`. A wrong value makes it skip the file. */
export const KEYS: KeyTable = {
  model: {
    expects: "a model id without quotes, brackets or a shell's special characters",
    test: (value) => typeof value === "string" && MODEL.test(value),
  },
  allowed_tools: "list",
  skills: "list",
  max_turns: {
    expects: "a whole number from 0 to 4294967295",
    test: (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 32,
  },
  variables: {
    expects: "a map of names to text",
    // `${}` must stay empty, since it is our escape.
    test: (value) =>
      isMap(value) && !value[""] && Object.values(value).every((item) => typeof item === "string"),
  },
};
