"use client";

import { clsx } from "clsx";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Select, type Choice } from "@/components/ui/select";
import { isOn } from "@/lib/study/links";
import { useSetup } from "./setup";

export function Fieldset({ legend, children }: { legend: string; children: ReactNode }): ReactElement {
  return (
    <fieldset className="min-w-0 space-y-1.5 [&>span]:flex">
      <legend className="text-xs font-semibold">{legend}</legend>
      {children}
    </fieldset>
  );
}

type InputProps = Omit<ComponentProps<"input">, "value"> & { value: string; onCommit(value: string): void };

/** Reports its text on Enter or on leaving it, since each change draws the figure again. */
export function CommitInput({ value, onCommit, className, ...props }: InputProps): ReactElement {
  const commit = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (currentTarget.value.trim() !== value) onCommit(currentTarget.value.trim());
  };
  return (
    <input
      // Follows the address, as on Back, without losing the focus as a new `key` would.
      ref={(input) => void (input && input !== document.activeElement && (input.value = value))}
      defaultValue={value}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit(event)}
      className={clsx("field min-w-0", className)}
      {...props}
    />
  );
}

interface FieldProps {
  label: string;
  /** The name in the address. */
  name: string;
  placeholder?: string | number | undefined;
  text?: boolean;
}

export function QueryField({ label, name, placeholder = "auto", text }: FieldProps): ReactElement {
  const { query, setQuery } = useSetup();
  return (
    <label className="flex min-w-0 flex-1 flex-col gap-0.5 text-xs text-muted">
      {label}
      <CommitInput
        {...(text ? { type: "text" } : { type: "number", step: "any" })}
        placeholder={String(placeholder)}
        value={String(query[name] ?? "")}
        onCommit={(value) => setQuery({ [name]: value || null })}
        className="w-full"
      />
    </label>
  );
}

interface SelectProps {
  label: string;
  /** The name in the address. The choice `""` removes it. */
  name: string;
  choices: readonly Choice[];
  /** What holds while the address does not say. */
  usual?: string;
}

export function SetupSelect({ label, name, choices, usual = "" }: SelectProps): ReactElement {
  const { query, setQuery } = useSetup();
  const value = String(query[name] ?? usual);
  return (
    <Select label={label} value={value} choices={choices} onChange={(next) => setQuery({ [name]: next || null })} />
  );
}

/** A switch that stays out of the address while it has its `usual` value. */
export function QuerySwitch({
  name,
  usual,
  children,
}: {
  name: string;
  usual: boolean;
  children: ReactNode;
}): ReactElement {
  const { query, setQuery } = useSetup();
  const checked = query[name] === undefined ? usual : isOn(query[name]);
  return (
    <label className="flex min-h-6 items-center gap-2 text-sm">
      <input
        type="checkbox"
        checked={checked}
        onChange={() => setQuery({ [name]: checked === usual ? Number(!usual) : null })}
      />
      {children}
    </label>
  );
}
