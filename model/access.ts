/** How this user reaches the endpoints of one origin. It belongs to the user on this machine, not to a register. */
export interface NetworkAccess {
  /** Paths of PEM files. */
  ca?: string;
  cert?: string;
  key?: string;
  /** Private hosts, `*.domain` patterns and CIDR ranges that the server may point to. */
  allowHosts?: string[];
}

/** A sign-in to one endpoint. It is used with that issuer and that endpoint only. */
export interface SignIn {
  issuer: string;
  clientId: string;
  /** A reference such as `${env:NAME}`, never the secret. */
  clientSecret?: string;
  scope?: string;
  /** A person's tokens, encrypted with a key that the keychain holds. Without them, client credentials are used. */
  sealedTokens?: string;
}
