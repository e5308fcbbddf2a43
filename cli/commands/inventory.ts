import type { Command } from 'commander';

export function addInventoryCommands(_program: Command): void {}
