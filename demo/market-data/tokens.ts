import { randomBytes } from 'node:crypto';
import { type AuthInfo, OAuthError, OAuthErrorCode } from '@modelcontextprotocol/server';
import type { Faults } from './faults.ts';

const valid = { user: 'rates-desk', audience: 'market-data', scopes: ['read', 'trade'], seconds: 30 * 86_400 };
const grants = {
  RATES_DESK: valid,
  EQUITY_DESK: { ...valid, user: 'equity-desk' },
  OTHER_AUDIENCE: { ...valid, audience: 'payments' },
  EXPIRED: { ...valid, seconds: -60 },
  READ_ONLY: { ...valid, scopes: ['read'] },
};

export function tokenVariable(grant: keyof typeof grants): string {
  return `MCP_ESTATE_DEMO_${grant}_TOKEN`;
}

/** Stands in for the bank's authorization server: it issues opaque tokens and says what each one means. */
export class Issuer {
  /** Each token, under the name of the variable that the example plan reads it from. */
  readonly variables: Record<string, string> = {};
  readonly #issued = new Map<string, typeof valid>();

  constructor(prefix = 'demo') {
    for (const [name, grant] of Object.entries(grants)) {
      const token = `${prefix}-${randomBytes(18).toString('hex')}`;
      this.#issued.set(token, grant);
      this.variables[tokenVariable(name as keyof typeof grants)] = token;
    }
  }

  verify(token: string, faults: Faults): AuthInfo {
    const grant = this.#issued.get(token);
    if (!grant || (grant.audience !== valid.audience && !faults.has('auth.audience'))) {
      throw new OAuthError(OAuthErrorCode.InvalidToken, 'This token was not issued for market-data');
    }
    return { token, clientId: grant.user, scopes: grant.scopes, expiresAt: Date.now() / 1000 + grant.seconds };
  }
}
