import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** A suite that needs something installed first has its own folder under `test/`, and its own npm script. */
const suite = (name: string) => ({
  extends: true as const,
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 1_200_000 },
});

export default defineConfig({
  resolve: {
    alias: [
      { find: "@rolecast/guard/patterns", replacement: `${packages}/guard/src/patterns.ts` },
      { find: "@rolecast/plugin-kit/testing", replacement: `${packages}/plugin-kit/src/testing/index.ts` },
      { find: /^@rolecast\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["packages/*/test/**/*.test.ts", "test/*.test.ts"],
          testTimeout: 60_000,
        },
      },
      suite("python"),
      suite("browser"),
      suite("hosts"),
      suite("packaging"),
    ],
  },
});
