import { Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Finding } from "@/lib/study/finding";
import { EvidenceLinks } from "./findings";
import { Sentence } from "./sentence";

/** For a page's header: what the data says, and what a reader needs to weigh it. */
export function Answer({ lead, support }: { lead: string; support?: string | null }): ReactElement {
  return (
    <>
      <Sentence>{lead}</Sentence>{" "}
      {support && (
        <span className="mt-1 block text-base leading-relaxed text-muted">
          <Sentence>{support}</Sentence>
        </span>
      )}
    </>
  );
}

/** What changes how the answer reads, a line for each. A line opens to say more. */
export function Warnings({ findings, page }: { findings: readonly Finding[]; page: string }): ReactNode {
  if (findings.length === 0) return null;
  const look = findings.some(({ tone }) => tone === "warn") ? "bg-warn-soft text-warn" : "bg-sunken text-muted";
  return (
    <ul aria-label="Warnings" className={`-mt-1 mb-4 space-y-1 rounded-md px-3 py-2 text-sm ${look}`}>
      {findings.map((finding) => {
        const Icon = finding.tone === "warn" ? TriangleAlert : Info;
        return (
          <li key={finding.headline} className="flex gap-2">
            <Icon aria-hidden className="mt-0.5 size-3.5 shrink-0" />
            <div className="flex min-w-0 flex-wrap gap-x-3">
              <details className="group/why min-w-0 wrap-anywhere">
                <summary className="list-none">
                  <span className="mr-2 font-medium">
                    <Sentence>{finding.headline}</Sentence>
                  </span>{" "}
                  <span className="link group-open/why:hidden">More</span>
                </summary>
                <p className="max-w-3xl leading-relaxed">
                  <Sentence>{finding.detail}</Sentence>
                </p>
              </details>
              <EvidenceLinks finding={finding} page={page} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}
