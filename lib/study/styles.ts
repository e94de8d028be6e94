import type { Factor } from "./factor";
import { isStandard, type StandardInterface } from "./interfaces";

/** Outlines centred on the origin, of about the same visual weight at a radius of 1. */
export const MARKERS = {
  circle: "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z",
  triangle: "M0-1.25L1.2.85H-1.2Z",
  square: "M-.9-.9H.9V.9H-.9Z",
  diamond: "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
  cross: "M-.5-1.1L0-.55L.5-1.1L1.1-.5L.55 0L1.1.5L.5 1.1L0 .55L-.5 1.1L-1.1.5L-.55 0L-1.1-.5Z",
  down: "M0 1.25L1.2-.85H-1.2Z",
  plus: "M-.42-1.2H.42V-.42H1.2V.42H.42V1.2H-.42V.42H-1.2V-.42H-.42Z",
  star: "M0-1.4L.41-.5L1.33-.4L.66.25L.82 1.2L0 .72L-.82 1.2L-.66.25L-1.33-.4L-.41-.5Z",
  right: "M1.25 0L-.85 1.2V-1.2Z",
  left: "M-1.25 0L.85 1.2V-1.2Z",
  bowtie: "M-1.1-1L0-.25L1.1-1V1L0 .25L-1.1 1Z",
} as const;

export interface Style {
  /** On white: the light theme and print. */
  color: string;
  darkColor: string;
  marker: keyof typeof MARKERS;
}

export type Styles = Record<string, Style>;

// Okabe and Ito's palette, which stays distinct under colour blindness.
const STANDARD: Record<StandardInterface, Style> = {
  none: { color: "#555555", darkColor: "#B4B8BF", marker: "cross" },
  hint: { color: "#009E73", darkColor: "#1FBF92", marker: "triangle" },
  compressed: { color: "#0072B2", darkColor: "#4AA8E8", marker: "circle" },
  workflow: { color: "#CC79A7", darkColor: "#DD92BC", marker: "diamond" },
  full: { color: "#D55E00", darkColor: "#F0822B", marker: "square" },
};

const SPARE: Style[] = [
  { color: "#E69F00", darkColor: "#F2B630", marker: "down" },
  { color: "#6F4CB3", darkColor: "#AE92EA", marker: "star" },
  { color: "#8C8A1E", darkColor: "#C9C74A", marker: "right" },
  { color: "#56B4E9", darkColor: "#9AD6F7", marker: "plus" },
  { color: "#882255", darkColor: "#E8688F", marker: "left" },
  { color: "#7A4B22", darkColor: "#C29467", marker: "bowtie" },
];

/**
 * One colour and marker for each value of a factor. It takes all the study's values, whatever the filters, so that a
 * style never changes from view to view. Other names take the standard styles that the study leaves free.
 */
export function stylesOf({ values: sorted }: Pick<Factor, "values">): Styles {
  const free = (["compressed", "full", "hint", "workflow"] as const).filter((name) => !sorted.includes(name));
  const pool = [...free.map((name) => STANDARD[name]), ...SPARE];
  let taken = 0;
  const next = (): Style => {
    const lap = Math.floor(taken / pool.length);
    return { ...pool[taken % pool.length]!, marker: pool[(taken++ + lap) % pool.length]!.marker };
  };
  return Object.fromEntries(sorted.map((name) => [name, isStandard(name) ? STANDARD[name] : next()]));
}

/** A name that the experiment lacks, such as a policy's invalid answer, is drawn in grey. */
export function styleOf(styles: Styles, name: string): Style {
  return Object.hasOwn(styles, name) ? styles[name]! : { color: "#999999", darkColor: "#777777", marker: "circle" };
}
