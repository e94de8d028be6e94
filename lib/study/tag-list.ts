/** The tags in one field. A comma parts them, except between digits, as in `1,5`. */
export function splitTags(text: string): string[] {
  return text
    .split(/(?<!\d),|,(?!\d)/)
    .map((tag) => tag.trim())
    .filter(Boolean);
}
