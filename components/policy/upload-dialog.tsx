"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { ProblemList } from "@/components/data/problem-list";
import { useLinks } from "@/components/shell/experiment-context";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { FileInput } from "@/components/ui/file-input";
import { Code } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import type { PredictionsImport } from "@/lib/actions/policy/import-predictions";
import { counted, formatList, quoted } from "@/lib/text/format";
import { Field } from "./field";

function Outcome({ policies, problems, rejected }: PredictionsImport): ReactElement {
  const stored = policies.map(({ name, predictions }) => `${counted(predictions, "prediction")} as “${name}”`);
  return (
    <div role="status" className="space-y-2">
      <Notice tone={rejected ? "warn" : "good"}>
        Stored {formatList(stored) || "nothing"}.{rejected > 0 && ` Rejected ${counted(rejected, "record")}.`}
      </Notice>
      {rejected > 0 && <ProblemList label="Rejected records" problems={problems} className="max-h-60" />}
    </div>
  );
}

export function UploadDialog({ onClose }: { onClose(): void }): ReactElement {
  const links = useLinks();
  const [name, setName] = useState("");
  const { mutate, data, error, isPending, reset } = useMutation({
    mutationFn: ({ body, replace }: { body: FormData; replace: boolean }) =>
      fetchJson<PredictionsImport>(
        links.api("policy/predictions", { name: name.trim() || null, replace: String(replace) }),
        {
          method: "POST",
          body,
        },
      ),
  });
  const atRisk = data?.policies.length === 0 ? data.existing : [];
  return (
    <Dialog title="Upload predictions" onClose={onClose}>
      <form
        className="space-y-3 text-sm leading-relaxed"
        // Consent to replace is for the file and the name that were asked about.
        onChange={reset}
        onSubmit={(event) => {
          event.preventDefault();
          mutate({ body: new FormData(event.currentTarget), replace: atRisk.length > 0 });
        }}
      >
        <p className="text-muted">
          JSON Lines, JSON, CSV, Excel or Parquet with <Code>policy</Code>, <Code>task_id</Code> and{" "}
          <Code>interface</Code>, and any of a condition’s factors.
        </p>
        <FileInput label="Predictions file" />
        <Field
          label="Name"
          placeholder="As in the file"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        {error && <Notice tone="bad">{error.message}</Notice>}
        {atRisk.length > 0 ? (
          <div role="alert">
            <Notice tone="warn">
              This would replace the {atRisk.length > 1 ? "policies" : "policy"} {formatList(atRisk.map(quoted))}.
              Nothing is stored yet: replace {atRisk.length > 1 ? "them" : "it"}, or give another name.
            </Notice>
          </div>
        ) : (
          data && <Outcome {...data} />
        )}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={onClose}>Close</Button>
          <Button type="submit" look={atRisk.length > 0 ? "danger" : "primary"} disabled={isPending}>
            {atRisk.length > 0 ? "Replace" : "Upload"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
