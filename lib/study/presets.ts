export const POINTS_PER_INCH = 72;

export interface Preset {
  label: string;
  /** In inches. */
  width: number;
  /** Only where the medium fixes it. */
  height?: number;
  /** Whether it spans both columns of a two-column paper, as `figure*` does. */
  spansColumns?: boolean;
  /** Whether the venue wants a table's caption above it. */
  captionAbove?: boolean;
  /** How much larger than in a paper its text and lines are. */
  zoom?: number;
}

export const PRESETS = {
  "acl-column": { label: "ACL column", width: 3.03 },
  "acl-wide": { label: "ACL wide", width: 6.3, spansColumns: true },
  "icml-column": { label: "ICML column", width: 3.25, captionAbove: true },
  "icml-wide": { label: "ICML wide", width: 6.75, spansColumns: true, captionAbove: true },
  neurips: { label: "NeurIPS", width: 5.5, captionAbove: true },
  iclr: { label: "ICLR", width: 5.5, captionAbove: true },
  slide: { label: "Slide, 16:9", width: 40 / 3, height: 7.5, zoom: 2 },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
export const DEFAULT_PRESET: PresetName = "acl-wide";

export const PRESET_CHOICES = PRESET_NAMES.map((value) => ({
  value,
  label: `${PRESETS[value].label} (${Number(PRESETS[value].width.toFixed(2))} in)`,
}));

/** The height in inches that leaves room for a caption on one page of any of the venues. */
export const PAGE_HEIGHT = 7.8;

export const IMAGE_FORMATS = ["pdf", "svg", "png"] as const;
export type ImageFormat = (typeof IMAGE_FORMATS)[number];

export interface Sizing {
  preset: PresetName;
  width?: number | undefined;
  height?: number | undefined;
}

/** No venue's column is wider. */
export function isColumn(inches: number): boolean {
  return inches <= 3.5;
}

/** The preset, with any custom size in place of its own. */
export function sizeOf({ preset: name, width, height }: Sizing): Preset {
  const preset: Preset = PRESETS[name];
  if (width === undefined) return { ...preset, height: height ?? preset.height };
  // NeurIPS and ICLR set one column, however wide the figure.
  return { ...preset, width, height, spansColumns: !isColumn(width) && !["neurips", "iclr"].includes(name) };
}
