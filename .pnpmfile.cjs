// The CLI lists all that it bundles as dependencies, so that changesets releases it with each of them.
// Its users need only those that the bundle leaves out, which it names in `unbundled`.
function beforePacking({ unbundled, ...manifest }) {
  if (!unbundled) return manifest;
  const dependencies = Object.fromEntries(unbundled.map((name) => [name, manifest.dependencies[name]]));
  return { ...manifest, dependencies };
}

module.exports = { hooks: { beforePacking } };
