export const code = (text: string): string => `\`${text}\``;

export const codeList = (texts: readonly string[]): string => texts.map(code).join(", ");

/** Help is plain text, in which Markdown would take `**` for emphasis. What it quotes as code stays as it is. */
export const plain = (text: string): string =>
  text.replace(/`[^`]*`|[*<]/g, (found) => (found[1] ? found : `\\${found}`));

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "-"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}
