"use client";

import type { ReactElement } from "react";
import { DataTable } from "@/components/ui/data-table";
import type { UploadPreview } from "@/lib/actions/upload/plan";
import { factorsKey } from "@/lib/study/condition";
import type { Factor } from "@/lib/study/factor";
import { withLabels } from "@/lib/study/labels";
import type { Correction } from "@/lib/study/upload";
import { formatNumber } from "@/lib/text/format";
import { formatMeanReward } from "@/lib/text/proposal";
import { changesIn, labelConstraints, type Drafts } from "./label-draft";

/** Where each condition of the preview ends up, and whether the user has just typed that. */
export function movesOf({ conditions }: UploadPreview, drafts: Drafts): (Correction & { typed: boolean })[] {
  return conditions.map((row) => {
    const draft = drafts[factorsKey(row.condition)];
    return {
      from: row.condition,
      to: withLabels(row.relabelled ?? row.condition, changesIn(draft ?? {})),
      typed: draft !== undefined,
    };
  });
}

/** A column is as wide as its longest label, within these numbers of characters. One without labels is narrower. */
const [EMPTY_WIDTH, LEAST_WIDTH, MOST_WIDTH] = [7, 9, 32];

const widthOf = ({ values }: Factor): string =>
  `${
    Math.min(
      values.reduce((most, value) => Math.max(most, value.length, LEAST_WIDTH), EMPTY_WIDTH),
      MOST_WIDTH,
    ) + 4
  }ch`;

interface Props {
  preview: UploadPreview;
  drafts: Drafts;
  onChange(drafts: Drafts): void;
}

export function PreviewConditions({ preview, drafts, onChange }: Props): ReactElement {
  // On a phone, a factor that tells no conditions apart would push the interface and the mean out of sight.
  const varies = (name: string): boolean =>
    new Set(preview.conditions.map(({ condition }) => condition[name])).size > 1;
  const hidden = new Set(
    preview.factors.map(({ name }) => name).filter((name) => name !== "interface" && !varies(name)),
  );
  const shownIf = (name: string): string | undefined => (hidden.has(name) ? "max-sm:hidden" : undefined);
  return (
    <DataTable
      label="Conditions to import"
      className="max-h-96 [&_:is(td,th)]:px-1.5 [&_:is(td,th):first-child]:pl-3 [&_:is(td,th):last-child]:pr-3"
    >
      <thead>
        <tr>
          {preview.factors.map((factor) => (
            <th key={factor.name} className={shownIf(factor.name)} style={{ minWidth: widthOf(factor) }}>
              {factor.label}
            </th>
          ))}
          <th className="num">Mean reward</th>
          <th className="num">Tasks</th>
          <th className="num">Episodes</th>
          <th className="num">Unscored</th>
        </tr>
      </thead>
      <tbody>
        {preview.conditions.map((row, index) => {
          const key = factorsKey(row.condition);
          return (
            <tr key={key}>
              {preview.factors.map(({ name: field, label }) => (
                <td key={field} className={shownIf(field)}>
                  <input
                    {...labelConstraints(field)}
                    aria-label={`${label} of condition ${index + 1}`}
                    required={field === "interface"}
                    spellCheck={false}
                    className="field w-full text-ellipsis"
                    size={1}
                    value={drafts[key]?.[field] ?? (row.relabelled ?? row.condition)[field] ?? ""}
                    onChange={({ target }) => onChange({ ...drafts, [key]: { ...drafts[key], [field]: target.value } })}
                  />
                </td>
              ))}
              <td className="num">{formatMeanReward(row.reward)}</td>
              <td className="num">{formatNumber(row.tasks)}</td>
              <td className="num">{formatNumber(row.episodes)}</td>
              <td className="num">{formatNumber(row.unscored)}</td>
            </tr>
          );
        })}
      </tbody>
    </DataTable>
  );
}
