"use client";

import { ArrowUp } from "lucide-react";
import type { ReactElement } from "react";
import { useReadOnly } from "@/components/shell/providers";
import { Button } from "@/components/ui/button";
import { displayName } from "@/lib/text/condition";
import { namePair, splitNamePair } from "@/lib/views/figures/name-pairs";
import { CommitInput } from "./fields";
import { useSetup } from "./setup";

const same = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** A name in the address beats the stored one until it is edited. A read-only server has only the address. */
function NameField({ name }: { name: string }): ReactElement {
  const [{ query, setQuery, rename, names: stored }, readOnly] = [useSetup(), useReadOnly()];
  const pairs = [query.names ?? []].flat().flatMap((pair) => [splitNamePair(pair)].filter((split) => split !== null));
  const inAddress = pairs.find(([old]) => same(old, name))?.[1];
  const commit = (shown: string): void => {
    if (!readOnly) rename(name, shown || null);
    if (!readOnly && inAddress === undefined) return;
    const next = [...pairs.filter(([old]) => !same(old, name)), ...(readOnly && shown ? [[name, shown] as const] : [])];
    setQuery({ names: next.map(([old, to]) => namePair(old, to)) });
  };
  const shown = inAddress ?? displayName(stored, name);
  return (
    <CommitInput
      aria-label={`Display name of ${name}`}
      title={name}
      placeholder={name}
      value={shown === name ? "" : shown}
      onCommit={commit}
      className="w-0 flex-1"
    />
  );
}

interface Props {
  legend: string;
  all: readonly string[];
  /** The name in the address that lists the chosen ones in order. Without it they can only be renamed. */
  name?: string;
  /** What goes before each of them there, as `temperature=` does in `where`. */
  prefix?: string;
  /** One that is always shown. */
  fixed?: string;
  open?: boolean;
}

/** Chooses which of a factor's values an output shows, in what order and under what names. One list is open at a time. */
export function NameList({ legend, all, name, prefix = "", fixed, open }: Props): ReactElement | null {
  const { query, setQuery } = useSetup();
  if (all.length === 0) return null;
  const inAddress = name ? [query[name] ?? []].flat() : [];
  const asked = inAddress.flatMap((each) => all.find((known) => same(prefix + known, each)) ?? []);
  const others = inAddress.filter((each) => !each.toLowerCase().startsWith(prefix.toLowerCase()));
  const chosen =
    asked.length === 0 ? all : [...all.filter((each) => each === fixed && !asked.includes(each)), ...asked];
  const choose = (next: readonly string[]): void =>
    setQuery({
      [name!]: [...others, ...(next.join("\n") === all.join("\n") ? [] : next.map((each) => prefix + each))],
    });
  const choosable = name !== undefined && all.length > 1;
  return (
    <details name="names" open={open}>
      <summary className="py-0.5 text-sm wrap-anywhere">{legend}</summary>
      <div className="-mx-1 max-h-72 space-y-1.5 overflow-y-auto p-1">
        {[...chosen, ...all.filter((each) => !chosen.includes(each))].map((label, at) => {
          const shown = at < chosen.length;
          return (
            <div key={label} className="flex items-center gap-2">
              {choosable && (
                <input
                  type="checkbox"
                  aria-label={`Show ${label}`}
                  checked={shown}
                  disabled={label === fixed || (shown && chosen.length === 1)}
                  onChange={() => choose(shown ? chosen.toSpliced(at, 1) : [...chosen, label])}
                />
              )}
              <NameField name={label} />
              {choosable && (
                <Button
                  look="quiet"
                  aria-label={`Move ${label} up`}
                  disabled={at === 0 || !shown}
                  onClick={() => choose(chosen.toSpliced(at - 1, 2, label, chosen[at - 1]!))}
                  className="px-1.5!"
                >
                  <ArrowUp aria-hidden />
                </Button>
              )}
            </div>
          );
        })}
      </div>
    </details>
  );
}
