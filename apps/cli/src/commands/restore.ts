import type { Command } from 'commander';

export function addRestore(_program: Command): void {}
