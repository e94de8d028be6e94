"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";

interface Props {
  /** Null when nothing was changed. */
  undo: (() => Promise<unknown>) | null;
  /** After it is undone, or the user has said that it can stay. */
  onDone(): void;
  /** What was done. */
  children: ReactNode;
}

export function UndoOffer({ undo, onDone, children }: Props): ReactElement {
  const { mutate, error, isPending } = useMutation({ mutationFn: () => undo!(), onSuccess: onDone });
  return (
    <div className="panel flex items-center gap-2 py-1.5 pr-1.5 pl-3 text-sm shadow-lg">
      <span className="line-clamp-2 min-w-0 flex-1 wrap-anywhere">{error?.message ?? children}</span>
      {undo && (
        <Button disabled={isPending} onClick={() => mutate()}>
          Undo
        </Button>
      )}
      <Button look="quiet" onClick={onDone}>
        Dismiss
      </Button>
    </div>
  );
}

/** The corner of the window where offers gather. Keep it rendered, so that a new one is announced. */
export function UndoOffers({ children }: { children: ReactNode }): ReactElement {
  return (
    <div aria-live="polite" className="fixed right-4 bottom-4 z-20 w-[min(28rem,calc(100vw-2rem))] space-y-2">
      {children}
    </div>
  );
}
