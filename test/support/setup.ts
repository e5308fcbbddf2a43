import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// No test reads or writes the real user's approvals or register.
const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-test-'));
process.env.MCP_ESTATE_HOME = join(folder, 'data');
process.env.MCP_ESTATE_TEST_FOLDER = folder;
delete process.env.MCP_ESTATE_REGISTER;
afterAll(() => rmSync(folder, { recursive: true, force: true }));

fc.configureGlobal({ seed: 20260728, numRuns: 100 });
