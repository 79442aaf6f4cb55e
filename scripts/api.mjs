// Holds each package's public API against its record in api/. With --update it rewrites the records.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { root } from "./pnpm.mjs";

const isUpdate = process.argv.includes("--update");
const scratch = mkdtempSync(join(tmpdir(), "rolecast-api-"));
const records = join(root, "api");
mkdirSync(records, { recursive: true });

const entryPoints = readdirSync(join(root, "packages")).flatMap((name) => {
  const folder = join(root, "packages", name);
  const { exports = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([subpath, { types }]) =>
    types ? { record: name + subpath.slice(1).replace("/", "-"), folder, types: join(folder, types) } : [],
  );
});

function configOf({ record, folder, types }) {
  const compilerOptions = {
    module: "nodenext",
    target: "es2023",
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  const silent = { default: { logLevel: "none" } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: record,
        reportFolder: records,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: silent,
        extractorMessageReporting: silent,
        tsdocMessageReporting: silent,
      },
    },
  });
}

const changed = entryPoints.filter((entryPoint) => {
  const config = configOf(entryPoint);
  const messageCallback = (message) => {
    message.handled = true;
  };
  const compilerState = CompilerState.create(config);
  return Extractor.invoke(config, { localBuild: isUpdate, compilerState, messageCallback }).apiReportChanged;
});
rmSync(scratch, { recursive: true });

if (changed.length > 0 && !isUpdate) {
  console.error(`The public API has changed: ${changed.map(({ record }) => record).join(", ")}.`);
  console.error(
    "Run `npm run generate`, and read the diff in api/. A program written against a release must keep working.",
  );
  process.exitCode = 1;
} else console.log(`${entryPoints.length} API records are current.`);
