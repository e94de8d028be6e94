import type { ReactNode } from "react";
import { formatNumber } from "@/lib/text/format";
import type { ShownExtras } from "@/lib/views/compare/extras";
import { CheckBadge, Part } from "./results";

/** An episode's final answer, its checks and the other fields of its record, where it has them. */
export function Extras({ output, checks, fields }: ShownExtras): ReactNode {
  const kept = Object.entries(fields);
  if (output === null && checks.length + kept.length === 0) return null;
  const share = `${formatNumber(checks.filter((check) => check.passed).length)} of ${formatNumber(checks.length)}`;
  return (
    <div className="mb-4 grid gap-3 md:grid-cols-[repeat(auto-fit,minmax(20rem,1fr))]">
      {output !== null && (
        <Part title="Output">
          <p className="whitespace-pre-wrap">{output}</p>
        </Part>
      )}
      {checks.length > 0 && (
        <Part title={`Checks: ${share} passed`}>
          <ul className="space-y-1">
            {checks
              // Failures come first, since a few among many tests would be out of sight.
              .toSorted((left, right) => Number(left.passed) - Number(right.passed))
              .map((check, index) => (
                <li key={index}>
                  <CheckBadge result={check} />
                  {check.name}
                  {check.evidence && <p className="text-xs whitespace-pre-wrap text-muted">{check.evidence}</p>}
                </li>
              ))}
          </ul>
        </Part>
      )}
      {kept.length > 0 && (
        <Part title="Other fields">
          <dl className="grid grid-cols-[fit-content(50%)_1fr] gap-x-4 font-mono text-xs leading-5">
            {kept.map(([name, value]) => (
              <div key={name} className="contents">
                <dt className="text-muted">{name}</dt>
                <dd className="whitespace-pre-wrap">{String(value)}</dd>
              </div>
            ))}
          </dl>
        </Part>
      )}
    </div>
  );
}
