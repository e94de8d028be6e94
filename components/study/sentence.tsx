"use client";

import type { ReactNode } from "react";
import { useStyles } from "@/components/shell/experiment-context";
import { ABSENT } from "@/lib/study/factor";
import { displayName, namedSentence } from "@/lib/text/condition";
import { useNames } from "./names";
import { ValueMarker } from "./value-name";

/** Plain text in which each `quoted` value of the compared factor appears as it does in tables, with its marker. */
export function Sentence({ children }: { children: string }): ReactNode {
  const [styles, names] = [useStyles(), useNames()];
  return children.split(/(“[^“”]*”)/).map((part, at) => {
    const name = part.slice(1, -1);
    if (at % 2 === 0 || !Object.hasOwn(styles, name)) return namedSentence(names, part);
    return (
      <span key={at} className="inline-flex items-baseline gap-0.75 [&>svg]:size-[0.75em]">
        <ValueMarker name={name} />
        {name === ABSENT ? "not given" : displayName(names, name)}
      </span>
    );
  });
}
