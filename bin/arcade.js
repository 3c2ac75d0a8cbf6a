#!/usr/bin/env node
import { checkNodeVersion } from './node-version.js';

checkNodeVersion();
await import(new URL('../dist/program/main.js', import.meta.url).href);
