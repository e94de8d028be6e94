import { clsx } from "clsx";
import { Check, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { ValueMarker } from "@/components/study/value-name";
import { Badge } from "@/components/ui/tone";
import { counted, formatNumber } from "@/lib/text/format";
import type { Alignment } from "@/lib/views/compare/alignment";
import { describeCheck, type CheckResult, type CheckRow } from "@/lib/views/compare/checks";
import { columnCount, COLUMNS } from "./rows";

// More would push the outputs screens away.
const CHECKS_SHOWN = 8;

export function CheckBadge({ result }: { result: CheckResult | null }): ReactElement {
  const Icon = result?.passed ? Check : X;
  return (
    <Badge tone={result === null ? "neutral" : result.passed ? "good" : "bad"} className="mr-2 align-bottom">
      {result && <Icon aria-hidden className="size-3" />}
      {describeCheck(result)}
    </Badge>
  );
}

export function Part({ title, tall, children }: { title: string; tall?: boolean; children: ReactNode }): ReactElement {
  return (
    <section className="panel min-w-0 px-3 py-2.5">
      <h2 className="mb-1 text-sm font-semibold">{title}</h2>
      <div
        role="region"
        aria-label={title}
        tabIndex={0}
        className={clsx("overflow-y-auto text-sm wrap-anywhere", tall ? "max-h-[32rem]" : "max-h-64")}
      >
        {children}
      </div>
    </section>
  );
}

function CheckRows({ rows, episodes }: { rows: readonly CheckRow[]; episodes: Alignment["episodes"] }): ReactElement {
  return (
    <ul className="text-sm wrap-anywhere">
      {rows.map(({ name, results }, index) => (
        <li key={index} className="border-t px-3 py-2">
          <p className="mb-1 font-medium">{name}</p>
          <div className={clsx(COLUMNS, "gap-x-9 gap-y-1")} style={columnCount(results.length)}>
            {results.map((result, at) => (
              <p key={at} className="whitespace-pre-wrap text-muted">
                <span className="inline-flex max-w-full items-center gap-1.5 align-bottom text-xs text-ink">
                  <ValueMarker name={episodes[at]!.compared} />
                  {episodes[at]!.name}
                  <CheckBadge result={result} />
                </span>
                {result?.evidence}
              </p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** What the grader saw: the checks that differ, the outputs side by side, and on request the other checks. */
export function Results({ alignment: { episodes, extras, explanation } }: { alignment: Alignment }): ReactElement {
  const { differing, agreeing } = explanation.checks;
  const graded = extras.filter(({ checks }) => checks.length > 0).length;
  const title = `${counted(differing.length, "check")} ${graded === 1 ? "failed" : differing.length === 1 ? "differs" : "differ"}`;
  const failed = agreeing.filter(({ results }) => results.some((result) => result?.passed === false)).length;
  return (
    <div className="space-y-3">
      {differing.length > 0 && (
        <section aria-label="Checks that differ" className="panel">
          <h2 className="px-3 py-2 text-sm font-semibold">{title}</h2>
          <CheckRows rows={differing.slice(0, CHECKS_SHOWN)} episodes={episodes} />
          {differing.length > CHECKS_SHOWN && (
            <details className="border-t">
              <summary className="px-3 py-2 text-sm text-muted">
                {formatNumber(differing.length - CHECKS_SHOWN)} more
              </summary>
              <CheckRows rows={differing.slice(CHECKS_SHOWN)} episodes={episodes} />
            </details>
          )}
        </section>
      )}
      {agreeing.length > 0 && (
        <details className="panel" open={differing.length === 0 && extras.every(({ output }) => output === null)}>
          <summary className="px-3 py-2 text-sm text-muted">
            {counted(agreeing.length, differing.length > 0 ? "other check" : "check")}
            {graded > 1 && " with the same result"}: {formatNumber(agreeing.length - failed)} passed
            {failed > 0 && ` and ${formatNumber(failed)} failed`}
          </summary>
          <CheckRows rows={agreeing} episodes={episodes} />
        </details>
      )}
      {extras.some(({ output }) => output !== null) && (
        <div className={clsx(COLUMNS, "gap-3")} style={columnCount(episodes.length)}>
          {extras.map(({ output }, at) => (
            <Part key={at} tall title={`Output of ${episodes[at]!.name}`}>
              <p className={clsx("whitespace-pre-wrap", output === null && "text-muted italic")}>
                {output ?? "The log has no output."}
              </p>
            </Part>
          ))}
        </div>
      )}
    </div>
  );
}
