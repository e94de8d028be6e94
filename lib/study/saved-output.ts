import { z } from "zod";

export const MAX_SAVED_OUTPUTS = 100;
export const MACROS_STEM = "macros";

/** It becomes the name of files and a LaTeX label. */
export const FILE_STEM = /^[A-Za-z0-9][\w-]*$/;

const NAME_RULE =
  "A name is also that of the files, so it can have up to 80 of the letters A to Z, digits, hyphens and underscores.";

export const savedName = z
  .string(NAME_RULE)
  .transform((typed) => typed.trim().replace(/\s+/g, "-"))
  .refine((name) => FILE_STEM.test(name) && name.length <= 80, NAME_RULE)
  .refine((name) => name.toLowerCase() !== MACROS_STEM, "That name is taken by the file of macros.");

const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** Options as an address holds them. */
export const settingsSchema = z.record(z.string(), z.union([scalar, z.array(scalar)]));

export const savedOutputSchema = z.object({ name: savedName, settings: settingsSchema });

/** The set-up of a figure or a table, kept with its experiment. */
export type SavedOutput = z.output<typeof savedOutputSchema>;

const SHOWN_RULE = "A display name is one line of up to 200 characters.";

export const shownName = z
  .string(SHOWN_RULE)
  .trim()
  .regex(/^\P{Cc}{1,200}$/u, SHOWN_RULE);

export const displayNameSchema = z.object({ name: z.string().min(1), shown: shownName });

export type DisplayName = z.output<typeof displayNameSchema>;

/** What an export carries of the paper. */
export interface PaperSettings {
  outputs: SavedOutput[];
  names: DisplayName[];
}
