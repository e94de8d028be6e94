import { clsx } from "clsx";
import { Minus, TrendingDown, TrendingUp, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Notice } from "@/components/ui/tone";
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

function EvidenceLinks({ finding, page }: { finding: Finding; page: string }): ReactNode {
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

function Caveat({ finding, page }: { finding: Finding; page: string }): ReactElement {
  return (
    <Notice tone={finding.tone} className="mb-3">
      <strong className="font-medium">
        <Sentence>{finding.headline}</Sentence>
      </strong>{" "}
      <Sentence>{finding.detail}</Sentence>
      <EvidenceLinks finding={finding} page={page} />
    </Notice>
  );
}

/** Above a page's numbers: warnings in full, and lesser remarks as one line that opens. */
export function Caveats({ findings, page }: Props): ReactElement {
  const list = (own: Finding[]): ReactNode =>
    own.map((finding) => <Caveat key={finding.headline} {...{ finding, page }} />);
  const remarks = findings.filter(({ tone }) => tone === "neutral");
  return (
    <>
      {list(findings.filter(({ tone }) => tone !== "neutral"))}
      {remarks.length > 0 && (
        <details className="-mt-1.5 mb-2">
          <summary className="mb-1.5 w-fit py-0.5 text-sm wrap-anywhere text-muted hover:text-ink">
            <Sentence>{remarks.map(({ headline }) => headline).join(" ")}</Sentence>
          </summary>
          {list(remarks)}
        </details>
      )}
    </>
  );
}
