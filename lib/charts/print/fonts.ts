import { readFileSync } from "node:fs";
import { create, type Font } from "fontkit";
import { LRUCache } from "lru-cache";
import { UserError } from "@/lib/system/errors";
import { packageFile } from "@/lib/system/package-root";
import { codePointName } from "@/lib/text/escape";

// The pages measure text too, and their bundler would turn a plain `require.resolve` into a module's number.
const { resolve } = process.getBuiltinModule("node:module").createRequire(packageFile("package.json"));

export const FONT_FILES = {
  regular: resolve("@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf"),
  bold: resolve("@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf"),
};

/** These all have the same letter widths, so an SVG keeps its layout in an editor that ignores its own font. */
export const FONT_FAMILY = "Arimo, Arial, Helvetica, 'Liberation Sans', sans-serif";

const regular = create(readFileSync(FONT_FILES.regular)) as Font;
const heavy = create(readFileSync(FONT_FILES.bold)) as Font;

// In ems. Every panel of a figure measures the same few ticks and names.
const widthsIn = (font: Font): LRUCache<string, number> =>
  new LRUCache({ max: 5000, memoMethod: (text) => font.layout(text).advanceWidth / font.unitsPerEm });
const widths = { regular: widthsIn(regular), bold: widthsIn(heavy) };

export function measureText(text: string, size: number, bold = false): number {
  return widths[bold ? "bold" : "regular"].memo(text) * size;
}

export function fontHas(character: string): boolean {
  // The font has Hebrew, but the PDF would set it from left to right.
  return regular.hasGlyphForCodePoint(character.codePointAt(0)!) && !/\p{Script=Hebrew}/u.test(character);
}

/** Refuses text that would print as empty boxes. */
export function requireGlyphs(texts: readonly string[]): void {
  for (const text of texts) {
    const missing = [...text].find((character) => !fontHas(character));
    if (missing === undefined) continue;
    throw new UserError(
      `The figure's font has no "${missing}" (${codePointName(missing)}), which "${text}" needs. It covers Latin, Greek ` +
        "and Cyrillic. Give that name another for print: --name OLD=NEW, or Display names on the Figures page.",
    );
  }
}
