import { readdirSync, readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { commandReference } from "./commands";
import { episodeReference } from "./episode-fields";
import { cardReference, configReference, planReference } from "./keys";
import { limitReference } from "./limits";
import { outputReference } from "./outputs";
import { routeReference } from "./routes";

const SECTIONS: Record<string, () => string> = {
  commands: commandReference,
  routes: routeReference,
  episodes: episodeReference,
  config: configReference,
  plan: planReference,
  cards: cardReference,
  outputs: outputReference,
  limits: limitReference,
};

const GENERATED = /<!-- generated: (\w+) -->.*?<!-- end -->/gs;

export const PAGES: string[] = readdirSync("docs")
  .filter((file) => file.endsWith(".md"))
  .map((file) => `docs/${file}`);

/** A page with its generated sections as the code now gives them. */
export async function currentPage(file: string): Promise<string> {
  const text = readFileSync(file, "utf8").replace(GENERATED, (_, name: string) => {
    const section = SECTIONS[name];
    if (!section) throw new Error(`${file}: there is no section "${name}".`);
    return `<!-- generated: ${name} -->\n\n${section()}\n\n<!-- end -->`;
  });
  return format(text, { ...(await resolveConfig(file)), filepath: file });
}
