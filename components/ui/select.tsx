"use client";

import { clsx } from "clsx";
import { useId, type ReactElement } from "react";

export interface Choice {
  value: string;
  label: string;
}

interface Props {
  label: string;
  /** Keeps the label for screen readers and the tooltip, and is only as wide as its choice. */
  bare?: boolean;
  value: string;
  choices: readonly Choice[];
  onChange(value: string): void;
}

export function Select({ label, bare, value, choices, onChange }: Props): ReactElement {
  const id = useId();
  return (
    <span className="inline-flex max-w-full items-center gap-1.5">
      <label htmlFor={id} className={bare ? "sr-only" : "text-xs whitespace-nowrap text-muted"}>
        {label}
      </label>
      <select
        id={id}
        title={bare ? label : undefined}
        className={clsx(
          "field h-7 min-w-0 truncate pr-1.5 pl-1.5",
          bare ? "field-sizing-content max-w-56" : "max-w-[min(100%,24rem)]",
        )}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </span>
  );
}
