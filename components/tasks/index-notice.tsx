"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { useReadOnly } from "@/components/shell/providers";
import { sendJson } from "@/components/ui/fetch-json";
import { Code } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { counted } from "@/lib/text/format";

/** Has the index built and, unless `quiet`, says that it is incomplete. The page refreshes when that is done. */
export function IndexNotice({ waiting, quiet }: { waiting: number; quiet: boolean }): ReactNode {
  const readOnly = useReadOnly();
  const url = useLinks().api("search/build");
  const { mutate, error } = useMutation({ mutationFn: () => sendJson("POST", url) });
  useEffect(() => void (readOnly || mutate()), [mutate, readOnly, waiting]);
  if (quiet) return null;
  const lacking = counted(waiting, "trajectory", "trajectories");
  return (
    <div role="status">
      <Notice tone={error ? "bad" : "warn"} className="mb-3">
        {readOnly || error ? `The index lacks ${lacking}` : `The index is still building, with ${lacking} to go`}, so
        searches and behaviours are not complete.{" "}
        {error?.message ??
          (readOnly && (
            <>
              Running <Code>skillalign search</Code> completes it.
            </>
          ))}
      </Notice>
    </div>
  );
}
