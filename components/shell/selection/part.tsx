"use client";

import type { ReactElement } from "react";
import { Select, type Choice } from "@/components/ui/select";

interface Props {
  label: string;
  /** The word that leads to it in the control's sentence. */
  lead?: string;
  /** What is in force. The address may name several values, or one that the data lacks. */
  current: Choice;
  choices: readonly Choice[];
  onChange(value: string): void;
}

/** One choice of the selection, as a word of a sentence. With nothing else to choose, it is plain text. */
export function Part({ label, lead, current, choices, onChange }: Props): ReactElement {
  const all = choices.some(({ value }) => value === current.value) ? choices : [...choices, current];
  return (
    <span className="inline-flex max-w-full items-center gap-1.5">
      {lead && <span className="text-muted">{lead}</span>}
      {all.length > 1 ? (
        <Select bare label={label} value={current.value} choices={all} onChange={onChange} />
      ) : (
        <span title={label} className="max-w-56 truncate">
          {all[0]!.label}
        </span>
      )}
    </span>
  );
}
