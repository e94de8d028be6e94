"use client";

import { useId, useState, type ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { Code } from "@/components/ui/page";
import type { UploadPreview } from "@/lib/actions/upload/plan";
import { STEP_FIELDS } from "@/lib/import/labels/shape-options";
import { foldName } from "@/lib/study/names";
import { combinesRewards } from "./preview-settings";
import { ShapeFields, type ShapeDraft } from "./shape-fields";

export interface Mapping {
  set: Record<string, string>;
  map: Record<string, string>;
  pattern: string;
  shapes: ShapeDraft;
}

const MAIN_FIELDS = ["task_id", "reward", "interface", "backend", "benchmark", "messages"];
const PATHS_SHOWN = 40;

interface Props {
  preview: UploadPreview;
  mapping: Mapping;
  onChange(mapping: Mapping): void;
}

/** The browser's `--map`, `--set`, `--pattern` and shapes. */
export function FieldMapping({ preview, mapping, onChange }: Props): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const pathsId = useId();
  const isHarness = preview.formats.some(({ format }) => format !== "episodes");
  const rank = (name: string): number => (MAIN_FIELDS.includes(name) ? MAIN_FIELDS.indexOf(name) : MAIN_FIELDS.length);
  const isGiven = (name: string): boolean => name in mapping.map || name in mapping.set;
  const ofEpisodes = preview.fields
    .filter(({ name, found }) => showsAll || found || isGiven(name) || MAIN_FIELDS.includes(name))
    .sort((left, right) => rank(left.name) - rank(right.name));
  const ofSteps =
    mapping.shapes.rows === "steps"
      ? STEP_FIELDS.map((name) => ({ name, found: preview.paths.find((path) => foldName(path) === name) }))
      : [];
  /** Where a field comes from while nothing is typed for it. */
  function fallbackOf(name: string, found: string | null | undefined): string {
    if (mapping.pattern.includes(`{${name}}`)) return "from the path";
    if (mapping.shapes.records?.includes(`{${name}}`)) return "from the keys";
    if (found) return found;
    if (isHarness) return "as the format gives it";
    const hasChecks = mapping.map.checks || preview.fields.some((each) => each.name === "checks" && each.found);
    return name === "reward" && hasChecks ? "from the checks" : name === "interface" ? "the run’s name" : "not found";
  }
  const input = (option: "set" | "map", name: string): object => ({
    className: "field w-full min-w-44 font-mono text-xs",
    spellCheck: false,
    value: mapping[option][name] ?? "",
    onChange: ({ target }: { target: HTMLInputElement }) =>
      onChange({ ...mapping, [option]: { ...mapping[option], [name]: target.value } }),
  });

  return (
    <div className="mt-2 max-w-3xl space-y-2.5">
      {!isHarness && preview.paths.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-x-1.5 gap-y-1 text-sm text-muted">
          The files have:
          {preview.paths.slice(0, PATHS_SHOWN).map((path) => (
            <Code key={path}>{path}</Code>
          ))}
        </p>
      )}
      <ShapeFields
        draft={mapping.shapes}
        combinesRewards={combinesRewards(mapping)}
        onChange={(shapes) => onChange({ ...mapping, shapes })}
      />
      <DataTable label="Field mapping">
        <thead>
          <tr>
            <th>Field</th>
            <th>Read it from</th>
            <th>Or give every episode</th>
          </tr>
        </thead>
        <tbody>
          {[...ofEpisodes, ...ofSteps].map(({ name, found }, at) => (
            <tr key={name}>
              <th scope="row" className="font-mono text-xs">
                {name}
              </th>
              <td>
                <input
                  {...input("map", name)}
                  aria-label={`Read ${name} from`}
                  list={pathsId}
                  placeholder={fallbackOf(name, found)}
                />
              </td>
              <td>{at < ofEpisodes.length && <input {...input("set", name)} aria-label={`Value of ${name}`} />}</td>
            </tr>
          ))}
        </tbody>
      </DataTable>
      <datalist id={pathsId}>
        {preview.paths.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <label className="flex max-w-full flex-wrap items-center gap-2 text-sm text-muted">
          Labels in the path
          <input
            className="field w-[30rem] max-w-full font-mono text-xs"
            spellCheck={false}
            placeholder="e.g. {backend}/{interface}/**"
            value={mapping.pattern}
            onChange={({ target }) => onChange({ ...mapping, pattern: target.value })}
          />
        </label>
        {!showsAll && (
          <Button look="quiet" onClick={() => setShowsAll(true)}>
            Show all fields
          </Button>
        )}
      </div>
    </div>
  );
}
