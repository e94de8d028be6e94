import { parseDocument, stringify } from "yaml";

export interface SkillDocument {
  /** With its fences, or empty. */
  frontMatter: string;
  /** As the front matter gives them, or empty. */
  name: string;
  description: string;
  /** The Markdown after any front matter. */
  body: string;
  /** Why the front matter is not valid YAML, when it is not. */
  fault: string | null;
}

const FRONT_MATTER = /^\uFEFF?\s*---[ \t]*\r?\n((?:.*\r?\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;

/** Separates a SKILL.md's front matter from its text. A plain Markdown file has none. */
export function splitDocument(text: string): SkillDocument {
  // YAML and Markdown both allow a lone carriage return to end a line, but the YAML parser does not.
  const match = FRONT_MATTER.exec(text.replace(/\r(?!\n)/g, "\n"));
  if (!match) return { frontMatter: "", name: "", description: "", body: text.replace(/^\uFEFF/, ""), fault: null };
  const [frontMatter, body] = [match[0].trimStart(), text.slice(match[0].length)];
  const yaml = parseDocument(match[1]!, { schema: "failsafe", prettyErrors: false });
  if (yaml.errors[0]) {
    // The usual fault is an unquoted colon in the description, whose line can still be read as it stands.
    const description = /^description:[ \t]*(?:[|>][+-]?)?(.*(?:\r?\n[ \t].*)*)/m.exec(match[1]!)?.[1]!.trim() ?? "";
    const name =
      /^name:(.*)/m
        .exec(match[1]!)?.[1]!
        .trim()
        .replace(/^(["'])(.*)\1$/, "$2") ?? "";
    return { frontMatter, name, description, body, fault: yaml.errors[0].message };
  }
  const textAt = (key: string): string => {
    const value = yaml.get(key);
    return typeof value === "string" ? value : "";
  };
  return { frontMatter, name: textAt("name").trim(), description: textAt("description"), body, fault: null };
}

/** Valid front matter under another name, with its other fields and its comments. */
export function renamed(frontMatter: string, name: string): string {
  const yaml = parseDocument(FRONT_MATTER.exec(frontMatter)![1]!, { schema: "failsafe" });
  yaml.set("name", parseDocument(stringify(name), { schema: "failsafe" }).contents);
  return `---\n${yaml.toString({ lineWidth: 0 })}---\n`;
}
