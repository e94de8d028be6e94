"use client";

import { useMutation } from "@tanstack/react-query";
import { Bookmark } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { FormDialog } from "@/components/data/form-dialog";
import { useExperiment } from "@/components/shell/experiment-context";
import { useReadOnly } from "@/components/shell/providers";
import { Button } from "@/components/ui/button";
import { sendJson } from "@/components/ui/fetch-json";
import { Notice } from "@/components/ui/tone";
import { apiHref } from "@/lib/study/links";
import type { SavedOutput } from "@/lib/study/saved-output";
import { plainRefusal } from "@/lib/views/figures/plain-refusal";
import { useSetup } from "./setup";

interface DialogProps {
  title: string;
  initial: string;
  submit(name: string): Promise<void>;
  onClose(): void;
}

function NameDialog({ title, initial, submit, onClose }: DialogProps): ReactElement {
  const [name, setName] = useState(initial);
  const change = (): Promise<void> =>
    submit(name).catch((error: Error) => Promise.reject(new Error(plainRefusal(error.message))));
  return (
    <FormDialog title={title} action="Save" change={change} onClose={onClose}>
      <label className="flex flex-col gap-1 text-muted">
        Name of its files and its LaTeX label
        <input
          className="field"
          value={name}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
    </FormDialog>
  );
}

interface Props {
  /** The names of all that are saved. */
  names: string[];
  /** Null when the set-up makes no output, and so cannot be saved. */
  output: { stem: string; changed: boolean } | null;
}

/** Saves the set-up with the experiment, or updates, renames or removes the saved one that is open. */
export function SaveControls({ names, output }: Props): ReactNode {
  const { name: experiment } = useExperiment();
  const { query, setQuery } = useSetup();
  const [asking, ask] = useState<"save" | "rename" | null>(null);
  const current = names.find((name) => name === query.saved);
  const [all, own] = [apiHref(experiment, "figures/saved"), apiHref(experiment, `figures/saved/${current}`)];
  const openAs = ({ name }: SavedOutput): void => setQuery({ saved: name }, { replace: true });
  const save = async (name: string): Promise<void> => openAs(await sendJson("POST", all, { name, query }));
  const rename = async (name: string): Promise<void> => openAs(await sendJson("PATCH", own, { name }));
  const update = (): Promise<unknown> => sendJson("PATCH", own, { query });
  // The set-up stays on the page, so saving it again undoes this.
  const remove = async (): Promise<void> => {
    await sendJson("DELETE", own);
    setQuery({ saved: null }, { replace: true });
  };
  const { mutate, error } = useMutation({ mutationFn: (work: () => Promise<unknown>) => work() });
  if (useReadOnly()) return null;
  const unused = (stem: string, count = 1): string => {
    const name = count > 1 ? `${stem}-${count}` : stem;
    return names.some((taken) => taken.toLowerCase() === name.toLowerCase()) ? unused(stem, count + 1) : name;
  };
  return (
    <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
      {current && output && (
        <>
          <span role="status" className={`mr-1.5 text-xs ${output.changed ? "font-medium text-warn" : "text-muted"}`}>
            {output.changed ? "Changed" : "Saved"}
          </span>
          <Button onClick={() => mutate(update)}>Update</Button>
        </>
      )}
      {output && (
        <Button look={current ? "quiet" : "plain"} onClick={() => ask("save")}>
          {!current && <Bookmark aria-hidden />}
          {current ? "Save a copy" : "Save"}
        </Button>
      )}
      {current && (
        <>
          <Button look="quiet" onClick={() => ask("rename")}>
            Rename
          </Button>
          <Button look="quiet" onClick={() => mutate(remove)}>
            Remove
          </Button>
        </>
      )}
      {error && (
        <Notice tone="bad" className="w-full">
          {plainRefusal(error.message)}
        </Notice>
      )}
      {asking === "save" && output && (
        <NameDialog
          title="Save with the experiment"
          initial={unused(output.stem)}
          submit={save}
          onClose={() => ask(null)}
        />
      )}
      {asking === "rename" && current && (
        <NameDialog title={`Rename ${current}`} initial={current} submit={rename} onClose={() => ask(null)} />
      )}
    </div>
  );
}
