"use client";

import type { ReactElement } from "react";
import { useStyles } from "@/components/shell/experiment-context";
import { ABSENT } from "@/lib/study/factor";
import { MARKERS, styleOf, type Style } from "@/lib/study/styles";
import { displayName } from "@/lib/text/condition";
import { useNames } from "./names";

/** A CSS colour that follows the theme. */
export function themedColor(style: Style): string {
  return `light-dark(${style.color}, ${style.darkColor})`;
}

export function ValueMarker({ name }: { name: string }): ReactElement {
  const style = styleOf(useStyles(), name);
  return (
    <svg aria-hidden viewBox="-1.5 -1.5 3 3" className="size-3 shrink-0 self-center">
      <path d={MARKERS[style.marker]} style={{ fill: themedColor(style) }} />
    </svg>
  );
}

/** A value of the compared factor with its marker, as it appears everywhere. */
export function ValueName({ name }: { name: string }): ReactElement {
  const names = useNames();
  return (
    <span className="inline-flex max-w-full items-baseline gap-1.5">
      <ValueMarker name={name} />
      <span title={name} className="line-clamp-4 w-max max-w-32 wrap-anywhere whitespace-normal sm:max-w-80">
        {name === ABSENT ? "Not given" : displayName(names, name)}
      </span>
    </span>
  );
}

/** The headings of a table that has a column of numbers for each value. */
export function ValueHeadings({ names }: { names: readonly string[] }): ReactElement[] {
  return names.map((name) => (
    <th key={name} scope="col" className="num">
      <ValueName name={name} />
    </th>
  ));
}
