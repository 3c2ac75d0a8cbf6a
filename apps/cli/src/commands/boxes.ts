import type { Command } from 'commander';

export function addBoxes(_program: Command): void {}
