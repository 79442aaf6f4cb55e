// One bundle starts several times faster than the hundreds of modules that it is made from.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { unbundled } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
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
  external: unbundled,
  metafile: true,
  // The CommonJS libraries in the bundle need a `require`.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
  logOverride: { "direct-eval": "silent" },
});

// The libraries in the bundle are not installed beside it, so their licences travel with it.
const libraries = new Map(
  Object.keys(metafile.inputs)
    .map((path) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path))
    .filter(Boolean)
    .map(([folder, name]) => [name, folder]),
);
const licences = [...libraries].sort().map(([name, folder]) => {
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, and has no licence file.`);
  return `# ${name}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync("dist/third-party-notices.txt", licences.join("\n"));
