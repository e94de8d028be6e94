"use client";

import type { ReactElement } from "react";
import { SHAPE_NAMES, SHAPE_OPTIONS, type ShapeOptions } from "@/lib/import/labels/shape-options";

/** As they were typed, with the empty text for one that is not given. Each table to join has a line. */
export type ShapeDraft = Partial<Record<keyof ShapeOptions, string>>;

const WORDS: Record<keyof ShapeOptions, { label: string; blank: string }> = {
  records: { label: "Records", blank: "e.g. {interface}.items" },
  rows: { label: "Rows", blank: "as they seem" },
  reward_of: { label: "Reward of", blank: "last" },
  join: { label: "Join", blank: "e.g. grades.csv" },
};

/** The browser's `--records`, `--rows`, `--reward-of` and `--join`. */
export function ShapeFields({
  draft,
  combinesRewards,
  onChange,
}: {
  draft: ShapeDraft;
  combinesRewards: boolean;
  onChange(draft: ShapeDraft): void;
}): ReactElement {
  return (
    <div className="flex flex-wrap gap-x-3 gap-y-2">
      {SHAPE_NAMES.filter((name) => name !== "reward_of" || combinesRewards).map((name) => {
        const [spec, { label, blank }] = [SHAPE_OPTIONS[name], WORDS[name]];
        const control = {
          "aria-label": label,
          value: draft[name] ?? "",
          onChange: ({ target }: { target: { value: string } }) => onChange({ ...draft, [name]: target.value }),
        };
        return (
          <label key={name} title={spec.help} className="flex max-w-full flex-col gap-1 text-sm text-muted">
            {label}
            {spec.kind === "choice" ? (
              <select {...control} className="field">
                {["", ...spec.choices.filter((choice) => choice !== blank)].map((choice) => (
                  <option key={choice} value={choice}>
                    {choice || blank}
                  </option>
                ))}
              </select>
            ) : spec.kind === "list" ? (
              <textarea
                {...control}
                rows={Math.min(6, control.value.split("\n").length)}
                wrap="off"
                className="field w-56 max-w-full resize-none py-1 font-mono text-xs leading-[1.125rem]"
                spellCheck={false}
                placeholder={blank}
              />
            ) : (
              <input
                {...control}
                className="field w-56 max-w-full font-mono text-xs"
                spellCheck={false}
                placeholder={blank}
              />
            )}
          </label>
        );
      })}
    </div>
  );
}
