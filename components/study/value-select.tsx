"use client";

import type { ReactElement } from "react";
import { QuerySelect } from "@/components/ui/query-controls";
import { formatFactor } from "@/lib/text/condition";
import { useNames } from "./names";

interface Props {
  label: string;
  /** The compared factor. */
  factor: string;
  value: string | null;
  values: readonly string[];
  /** The label of a first choice that stands for all of them. */
  any?: string;
}

/** Chooses the value of the compared factor that a section is about. */
export function ValueSelect({ label, factor, value, values, any }: Props): ReactElement {
  const names = useNames();
  const choices = [
    ...(any ? [{ value: "", label: any }] : []),
    ...values.map((each) => ({ value: each, label: formatFactor(factor, each, names) })),
  ];
  return <QuerySelect label={label} name="interface" value={value ?? ""} choices={choices} />;
}
