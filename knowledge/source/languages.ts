/** TypeScript counts as `javascript`. */
export type Language =
  'javascript' | 'python' | 'go' | 'csharp' | 'java' | 'kotlin' | 'rust' | 'ruby' | 'php' | 'swift';

const jvmImport =
  /io\.modelcontextprotocol|springframework\.ai\.mcp|springaicommunity\.mcp|quarkiverse\.mcp|langchain4j\.mcp/;

/** `sdkImport` is also given to ripgrep, so it holds no look-around. */
export const languages: Record<Language, { extensions: string[]; sdkImport: RegExp }> = {
  javascript: {
    extensions: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'],
    sdkImport:
      /@modelcontextprotocol\/|["'](?:fastmcp|mcp-handler|@vercel\/mcp-adapter|@ai-sdk\/mcp|@langchain\/mcp-adapters|@openai\/agents|agents\/mcp|@mastra\/mcp|@?mcp-use)/,
  },
  python: {
    extensions: ['py'],
    sdkImport: /(?:from|import) (?:mcp|mcp_types|fastmcp|langchain_mcp_adapters|agents\.mcp|mcp_use)\b/,
  },
  go: { extensions: ['go'], sdkImport: /modelcontextprotocol\/go-sdk|mark3labs\/mcp-go/ },
  csharp: { extensions: ['cs'], sdkImport: /ModelContextProtocol|AddMcpServer|McpClient|McpServer/ },
  java: { extensions: ['java'], sdkImport: jvmImport },
  kotlin: { extensions: ['kt'], sdkImport: jvmImport },
  rust: { extensions: ['rs'], sdkImport: /rmcp::/ },
  ruby: { extensions: ['rb', 'ru'], sdkImport: /MCP::|require ["']mcp["']/ },
  php: { extensions: ['php'], sdkImport: /Mcp\\/ },
  swift: { extensions: ['swift'], sdkImport: /import MCP/ },
};
