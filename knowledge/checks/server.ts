import type { CheckInfo } from '../../model/check.ts';
import { authorization } from './server/authorization.ts';
import { features } from './server/features.ts';
import { negotiation } from './server/negotiation.ts';
import { transport } from './server/transport.ts';

/** The read-only checks that a probe runs. */
export const serverChecks: CheckInfo[] = [...negotiation, ...transport, ...features, ...authorization];
