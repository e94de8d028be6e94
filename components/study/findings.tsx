import { clsx } from "clsx";
import { Minus, TrendingDown, TrendingUp, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import type { Finding } from "@/lib/study/finding";
import { Sentence } from "./sentence";

const LOOKS = {
  neutral: { Icon: Minus, color: "text-muted" },
  good: { Icon: TrendingUp, color: "text-good" },
  bad: { Icon: TrendingDown, color: "text-bad" },
  warn: { Icon: TriangleAlert, color: "text-warn" },
};

interface Props {
  findings: readonly Finding[];
  /** The page that shows them. */
  page: string;
}

export function EvidenceLinks({ finding, page }: { finding: Finding; page: string }): ReactNode {
  return finding.evidence.map(({ label, page: target, query, hash }) => (
    <span key={label}>
      {" "}
      <PageLink page={target ?? page} query={query} hash={hash} className="link mr-1 whitespace-nowrap">
        {label}
      </PageLink>
    </span>
  ));
}

export function FindingList({ findings, page }: Props): ReactElement {
  return (
    <ul className="space-y-2.5">
      {findings.map((finding) => {
        const { Icon, color } = LOOKS[finding.tone];
        return (
          <li key={finding.headline} className="flex gap-2.5">
            <Icon aria-hidden className={clsx("mt-0.75 size-4 shrink-0", color)} />
            <div className="min-w-0 wrap-anywhere">
              <p className="font-medium">
                <Sentence>{finding.headline}</Sentence>
              </p>
              <p className="text-sm text-muted">
                <Sentence>{finding.detail}</Sentence>
                <EvidenceLinks finding={finding} page={page} />
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
