import manifest from '../package.json' with { type: 'json' };

export const productName = 'mcp-estate';
export const productVersion: string = manifest.version;
