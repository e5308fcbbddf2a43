/** An npm package that a project installs under another name. */
export interface Alias {
  /** The project's folder. The name holds there and below. */
  folder: string;
  alias: string;
  package: string;
}

/** Those that hold for a file, the nearest first. */
export function aliasesFor(path: string, aliases: readonly Alias[]): Alias[] {
  return aliases
    .filter(({ folder }) => folder === '.' || path.startsWith(`${folder}/`))
    .sort((left, right) => right.folder.length - left.folder.length);
}

/** The text as it would be written without aliases. Every line keeps its number. */
export function withRealNames(path: string, text: string, aliases: readonly Alias[]): string {
  const own = aliasesFor(path, aliases);
  if (own.length === 0) return text;
  return text.replace(
    /(\b(?:from|import|require)\s{0,40}(?:\(\s{0,40})?["'])((?:@[\w.-]+\/)?[\w.-]+)/g,
    (_, opening: string, name: string) => opening + (own.find(({ alias }) => alias === name)?.package ?? name),
  );
}
