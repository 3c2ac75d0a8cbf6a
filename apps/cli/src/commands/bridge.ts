import type { Command } from 'commander';

export function addBridge(_program: Command): void {}
