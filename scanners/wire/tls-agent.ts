import { existsSync, readFileSync } from 'node:fs';
import type { Agent } from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { messageOf, UserError } from '../../model/errors.ts';
import type { NetworkOptions } from './types.ts';

const linuxBundles = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

/** Node trusts only its own list by default, and reads the system's only from 22.15 on. */
function trustedCas(): string[] {
  const { getCACertificates } = tls as { getCACertificates?: (store: string) => string[] };
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE } = process.env;
  const files = [NODE_EXTRA_CA_CERTS, SSL_CERT_FILE, ...(getCACertificates ? [] : linuxBundles)];
  return [
    ...tls.rootCertificates,
    ...(getCACertificates?.('system') ?? []),
    ...files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, 'utf8') : [])),
  ];
}

/** Parsing the trusted list takes far longer than a handshake, so each context is made once. */
const contexts = new Map<string, tls.SecureContext>();

export function secureContextFor({ ca, cert, key }: NetworkOptions): tls.SecureContext {
  const name = JSON.stringify([ca, cert, key]);
  try {
    const context = contexts.get(name) ?? tls.createSecureContext({ ca: [...trustedCas(), ca ?? ''], cert, key });
    contexts.set(name, context);
    return context;
  } catch (error) {
    throw new UserError(
      `The client certificate and key are not a matching, unencrypted PEM pair (${messageOf(error)}).`,
    );
  }
}

export async function tlsAgent(proxy: string | undefined, network: NetworkOptions): Promise<Agent> {
  const secureContext = secureContextFor(network);
  if (!proxy) return new https.Agent({ keepAlive: true, lookup: network.lookup, secureContext });
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  // The constructor's options are for the hop to the proxy. Those for the endpoint go to `connect`.
  const agent = new HttpsProxyAgent(proxy, { keepAlive: true, secureContext: secureContextFor({ ca: network.ca }) });
  const connect = agent.connect.bind(agent);
  agent.connect = (request, options) => connect(request, Object.assign({}, options, { secureContext }));
  agent.protocol = 'https:';
  return agent;
}
