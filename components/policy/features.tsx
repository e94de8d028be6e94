import type { ReactElement } from "react";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import type { FeatureWeights } from "@/lib/study/policy";
import { formatNumber } from "@/lib/text/format";

export function Features({ weights }: { weights: readonly FeatureWeights[] }): ReactElement {
  return (
    <DataTable label="Features that weigh most" className="mt-4">
      <thead>
        <tr>
          <th scope="col">Towards</th>
          <th scope="col" className="whitespace-normal!">
            Features that weigh most, in logits. They describe the model, and are no evidence that it works.
          </th>
        </tr>
      </thead>
      <tbody>
        {weights.map(({ interface: name, features }) => (
          <tr key={name}>
            <th scope="row" className="w-px">
              <ValueName name={name} />
            </th>
            <td>
              <ul className="flex flex-wrap gap-1">
                {features.map(({ name: feature, weight }) => (
                  <li key={feature} className="rounded bg-sunken px-1.5 py-0.5 text-xs wrap-anywhere">
                    {feature} <span className="text-muted tabular-nums">+{formatNumber(weight, 2)}</span>
                  </li>
                ))}
                {features.length === 0 && <li className="text-muted">No feature</li>}
              </ul>
            </td>
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
