import { join } from 'node:path';
import envPaths from 'env-paths';
import { productName } from '../model/product.ts';

/** Holds what belongs to this user on this machine: approvals, caches and the default register. */
export function dataFolder(): string {
  return process.env.MCP_ESTATE_HOME || envPaths(productName, { suffix: '' }).data;
}

export function defaultRegister(): string {
  return process.env.MCP_ESTATE_REGISTER || join(dataFolder(), 'register.sqlite');
}
