import type { Command } from 'commander';

export function addMigrationCommands(_program: Command): void {}
