import type { ReactElement } from "react";
import { Badge } from "@/components/ui/tone";
import type { UploadPreview } from "@/lib/actions/upload/plan";
import { counted, formatList, shortList } from "@/lib/text/format";
import { formatName } from "./format-names";

function contentsOf({ episodes, conditions, annotations }: UploadPreview): string {
  const others = annotations && [
    annotations.cards > 0 && counted(annotations.cards, "skill card"),
    annotations.policies > 0 && counted(annotations.policies, "policy", "policies"),
    annotations.notes > 0 && counted(annotations.notes, "note"),
  ];
  const main = episodes > 0 && `${counted(episodes, "episode")} in ${counted(conditions.length, "condition")}`;
  return formatList([main, ...(others ?? [])].filter((part) => part !== false));
}

export function PreviewHeading({ preview }: { preview: UploadPreview }): ReactElement {
  return (
    <div>
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h2 className="min-w-0 text-[0.9375rem] font-semibold wrap-anywhere">Preview of {shortList(preview.names)}</h2>
        {preview.formats.map(({ format, logs }) => (
          <Badge key={format} tone="accent">
            {formatName(format)} · {counted(logs, "log")}
          </Badge>
        ))}
      </div>
      <p className="mt-0.5 text-sm text-muted">
        {preview.failure
          ? "Nothing can be imported yet. If these are logs, say below which fields hold the task and the reward."
          : `${contentsOf(preview)}.${preview.conditions.length > 0 ? " Type over any label that is wrong; name the baseline “none”." : ""}`}
      </p>
    </div>
  );
}
