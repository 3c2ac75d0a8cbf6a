import type { Command } from 'commander';

export function addProvision(_program: Command): void {}
