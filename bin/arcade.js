#!/usr/bin/env node
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Arcade Fleet needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}

await import(new URL('../dist/program/main.js', import.meta.url).href);
export {};
