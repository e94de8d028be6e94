"use client";

import { useMutation } from "@tanstack/react-query";
import {
  createContext,
  use,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { sendJson } from "@/components/ui/fetch-json";
import { useUrlQuery, type UrlQuery } from "@/components/ui/use-url-query";
import { apiHref, KEPT_BLOCK, type Query } from "@/lib/study/links";
import type { DisplayNames } from "@/lib/text/condition";
import { hasSetup, keepDraft, resumedDraft } from "./draft";

/** What the page's controls share, so that each of them sees an edit before the server has drawn it. */
export interface Setup extends UrlQuery {
  /** Replaces the whole address. */
  open(query: Query): void;
  /** The stored display names, with those on their way. */
  names: DisplayNames;
  /** Stores a display name, or with null removes it. */
  rename(name: string, shown: string | null): void;
  /** Why the last display name was not stored. */
  nameError: Error | null;
  /** Whether what the server rendered is older than the last edit. */
  stale: boolean;
  /** Resolves once every display name has reached the server. */
  settled(): Promise<unknown>;
}

const Current = createContext<Setup | null>(null);

export function useSetup(): Setup {
  return use(Current)!;
}

export function SetupProvider({ children }: { children: ReactNode }): ReactElement {
  const { name: experiment, version, names } = useExperiment();
  const url = useUrlQuery();
  const { query, pending } = url;
  const setQuery: Setup["setQuery"] = (change, options) => {
    // The click that ends an edit may also leave the page, before any effect could run.
    keepDraft(experiment, { ...query, ...change });
    url.setQuery(change, options);
  };

  const arriving = useRef(true);
  const follow = useEffectEvent(() => {
    const draft = arriving.current && !hasSetup(query) ? resumedDraft(experiment, query) : null;
    arriving.current = false;
    if (draft) url.setQuery(draft, { replace: true });
    else if (hasSetup(query)) keepDraft(experiment, query);
  });
  useEffect(() => follow(), [query]);

  const writes = useRef<Promise<unknown>>(Promise.resolve());
  // Each stored name raises the version by one, and the page has them all once it has caught up.
  const [sent, setSent] = useState<{ version: number; names: DisplayNames }>({ version, names: {} });
  const behind = version < sent.version;
  const { mutateAsync, error: nameError } = useMutation({
    mutationFn: (body: object) => sendJson("PUT", apiHref(experiment, "names"), body),
    onError: () => setSent({ version, names: {} }),
    scope: { id: "display-names" },
  });

  const setup: Setup = {
    query,
    pending,
    setQuery,
    nameError,
    names: behind ? { ...names, ...sent.names } : names,
    stale: pending || behind,
    open: (next) =>
      setQuery({
        ...Object.fromEntries(Object.keys(query).map((name) => [name, null])),
        [KEPT_BLOCK]: query[KEPT_BLOCK],
        ...next,
      }),
    settled: () => writes.current,
    rename(name, shown) {
      setSent({
        version: Math.max(sent.version, version) + 1,
        names: { ...(behind && sent.names), [name.toLowerCase()]: shown ?? name },
      });
      writes.current = mutateAsync({ name, shown }).catch(() => null);
    },
  };
  return <Current value={setup}>{children}</Current>;
}
