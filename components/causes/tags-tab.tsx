import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { ValueHeadings } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState, Section } from "@/components/ui/page";
import { nounOf } from "@/lib/study/factor";
import { blockLink } from "@/lib/study/links";
import { formatList, formatNumber } from "@/lib/text/format";
import type { CausesView, TagsTab as Content } from "@/lib/views/causes/page";

export function TagsTab({ view, content: { values, tags } }: { view: CausesView; content: Content }): ReactElement {
  if (tags.length === 0) {
    return (
      <EmptyState title="No tag on these episodes">
        <p>Add a note with a tag in Compare, or tag a whole list on Tasks.</p>
      </EmptyState>
    );
  }
  return (
    <Section
      title="Episodes with each tag"
      note="Every episode of the block counts here, whatever its outcome and whoever tagged it."
    >
      <DataTable label={`Tags by ${nounOf(view.compare)}`}>
        <thead>
          <tr>
            <th scope="col">Tag</th>
            <ValueHeadings names={values} />
          </tr>
        </thead>
        <tbody>
          {tags.map(({ tag, models, episodes }) => (
            <tr key={tag}>
              <th scope="row" className="min-w-48">
                {tag}
                {models.length > 0 && (
                  <span className="block text-xs font-normal text-muted">
                    some or all model-labelled by {formatList(models)}
                  </span>
                )}
              </th>
              {episodes.map((count, at) => (
                <td key={at} className="num">
                  {count === 0 ? (
                    <span className="text-muted">0</span>
                  ) : (
                    <PageLink
                      {...blockLink("tasks", view.block, { view: "episodes", of: values[at], tag })}
                      className="quiet-link"
                    >
                      {formatNumber(count)}
                    </PageLink>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </DataTable>
    </Section>
  );
}
