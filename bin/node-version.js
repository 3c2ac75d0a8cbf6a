/** Ends the process on a Node outside `engines` of package.json, before something fails with a less clear error. */
export function checkNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return;
  console.error(
    `Arcade Fleet needs Node 20.19 or a later 20, or Node 22.12 or later, and this is Node ${process.versions.node}.`,
    'Get a newer one from https://nodejs.org.',
  );
  process.exit(1);
}
