"use client";

import type { ReactNode } from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { namedTitle, type DisplayNames } from "@/lib/text/condition";

/** The experiment's display names, for `displayName`, `formatFactor`, `namedTitle` and the like. */
export function useNames(): DisplayNames {
  return useExperiment().names;
}

/** A value, or a title such as `alfworld · glm-5`, under the display names. */
export function Named({ children }: { children: string }): ReactNode {
  return namedTitle(useNames(), children);
}
