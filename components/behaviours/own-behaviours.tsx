"use client";

import { Plus } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { FormDialog } from "@/components/data/form-dialog";
import { useLinks } from "@/components/shell/experiment-context";
import { useReadOnly } from "@/components/shell/providers";
import { TasksLink } from "@/components/study/tasks-link";
import { Button } from "@/components/ui/button";
import { sendJson } from "@/components/ui/fetch-json";
import { Section } from "@/components/ui/page";
import { PATTERN_PARTS, type OwnBehaviour, type StepPattern } from "@/lib/study/behaviour";
import type { Factors } from "@/lib/study/condition";
import { foldName } from "@/lib/study/names";

const PART_NAMES = { action: "action", observation: "result", thought: "thought", text: "step, anywhere," };

function describePattern(pattern: StepPattern): string {
  const clauses = PATTERN_PARTS.flatMap((part) =>
    pattern[part]?.length
      ? `the ${PART_NAMES[part]} holds ${pattern[part].map((phrase) => `“${phrase}”`).join(" or ")}`
      : [],
  );
  return clauses.join(", and ");
}

interface DialogProps {
  given: OwnBehaviour;
  taken: readonly string[];
  onClose(): void;
}

function BehaviourDialog({ given, taken, onClose }: DialogProps): ReactElement {
  const url = useLinks().api("behaviours");
  const [{ name, pattern }, setDraft] = useState(given);
  const phrases = PATTERN_PARTS.map((part) => [part, pattern[part]?.filter((line) => line.trim()) ?? []] as const);
  const filled = phrases.filter(([, own]) => own.length > 0);
  const isNew = given.name === "";
  const clashes = isNew && taken.some((other) => foldName(other) === foldName(name));
  return (
    <FormDialog
      title={isNew ? "Add a behaviour" : `Edit “${given.name}”`}
      action="Save"
      disabled={name.trim() === "" || filled.length === 0 || clashes}
      change={() => sendJson("PUT", url, { name, pattern: Object.fromEntries(filled) })}
      onClose={onClose}
    >
      {isNew && (
        <label className="block">
          Name {clashes && <span className="text-bad">(already in use)</span>}
          <input
            value={name}
            maxLength={60}
            placeholder="runs the tests"
            onChange={(event) => setDraft({ name: event.target.value, pattern })}
            className="field mt-1 block w-full"
          />
        </label>
      )}
      <p className="text-muted">
        One step must match every box that you fill. Put each alternative on its own line. Case does not count, and *
        stands for any text.
      </p>
      {PATTERN_PARTS.map((part) => (
        <label key={part} className="block">
          The {PART_NAMES[part]} holds
          <textarea
            rows={Math.max(1, pattern[part]?.length ?? 0)}
            value={pattern[part]?.join("\n") ?? ""}
            onChange={(event) => setDraft({ name, pattern: { ...pattern, [part]: event.target.value.split("\n") } })}
            className="field mt-1 block w-full py-1 font-mono"
          />
        </label>
      ))}
    </FormDialog>
  );
}

export function OwnBehaviours({ own, block }: { own: readonly OwnBehaviour[]; block: Factors }): ReactNode {
  const [readOnly, url] = [useReadOnly(), useLinks().api("behaviours")];
  const [editing, setEditing] = useState<OwnBehaviour | null>(null);
  const [removing, setRemoving] = useState<string | null>(null);
  if (readOnly && own.length === 0) return null;
  const add = (
    <Button onClick={() => setEditing({ name: "", pattern: {} })}>
      <Plus aria-hidden />
      Add a behaviour
    </Button>
  );
  return (
    <Section
      title="Your own"
      note="A behaviour that you describe is ranked with the others wherever an episode shows it, and is a metric too."
      actions={!readOnly && add}
    >
      <ul className="panel divide-y text-sm empty:hidden">
        {own.map((each) => (
          <li key={each.name} className="flex flex-wrap items-center gap-x-3 px-3 py-1.5">
            <TasksLink block={block} query={{ view: "episodes", behaviour: each.name }}>
              {each.name}
            </TasksLink>
            <span className="min-w-40 flex-1 wrap-anywhere text-muted">When {describePattern(each.pattern)}</span>
            {!readOnly && (
              <span>
                <Button look="quiet" aria-label={`Edit ${each.name}`} onClick={() => setEditing(each)}>
                  Edit
                </Button>
                <Button look="quiet" aria-label={`Remove ${each.name}`} onClick={() => setRemoving(each.name)}>
                  Remove
                </Button>
              </span>
            )}
          </li>
        ))}
      </ul>
      {editing && (
        <BehaviourDialog given={editing} taken={own.map(({ name }) => name)} onClose={() => setEditing(null)} />
      )}
      {removing !== null && (
        <FormDialog
          title={`Remove “${removing}”?`}
          action="Remove"
          change={() => sendJson("PUT", url, { name: removing, pattern: null })}
          onClose={() => setRemoving(null)}
        >
          <p>Its pattern is forgotten. No episode changes.</p>
        </FormDialog>
      )}
    </Section>
  );
}
