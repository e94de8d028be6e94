"use client";

import type { ReactElement } from "react";
import { Badge } from "@/components/ui/tone";
import { splitTags } from "@/lib/study/tag-list";

const TAGS_OFFERED = 32;

interface Props {
  value: string;
  /** The tags in use, each of which is a click away. */
  known: readonly string[];
  onChange(value: string): void;
}

export function TagsField({ value, known, onChange }: Props): ReactElement {
  const offered = known.filter((tag) => !splitTags(value).includes(tag)).slice(0, TAGS_OFFERED);
  return (
    <>
      <label className="block text-xs text-muted">
        Tags, separated by commas
        <input className="field mt-1 block w-full" value={value} onChange={(event) => onChange(event.target.value)} />
      </label>
      {offered.length > 0 && (
        <div role="group" aria-label="Tags in use" className="flex flex-wrap gap-1">
          {offered.map((tag) => (
            <button
              key={tag}
              type="button"
              className="h-6"
              onClick={() => onChange([...splitTags(value), tag].join(", "))}
            >
              <Badge>+ {tag}</Badge>
            </button>
          ))}
        </div>
      )}
    </>
  );
}
