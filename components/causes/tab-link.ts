import { blockLink, type PageTarget, type Query } from "@/lib/study/links";
import type { CausesView } from "@/lib/views/causes/page";

/** Another tab on the same block and the same labels, without this one's filters. */
export function tabLink({ block, source, sources }: CausesView, tab: string, query: Query = {}): PageTarget {
  const isUsual = source === (sources[0]?.name ?? source);
  return blockLink("causes", block, {
    tab: tab === "causes" ? null : tab,
    labelled_by: isUsual ? null : source,
    ...query,
  });
}
