// One bundle starts several times faster than the hundreds of modules that it is made from.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/bin.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  minify: true,
  // Its ES build lets unused parts be dropped, and costs less to start.
  alias: { yaml: "../../node_modules/yaml/browser/index.js" },
  format: "esm",
  platform: "node",
  target: "node20.19",
  // These find their files beside themselves.
  external: ["@rolecast/builtins", "@rolecast/guard", "jiti"],
  // The CommonJS libraries in the bundle need a `require`.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
  logOverride: { "direct-eval": "silent" },
});
