"use client";

import { useEffect, useEffectEvent } from "react";

/**
 * Single keys for the whole page. They leave typing, dialogs and the browser's own shortcuts alone. A picker keeps the
 * focus after it is used, and would take a key for the first letter of a choice, so there the key is the page's.
 */
export function useKeys(handlers: Record<string, (() => void) | undefined>): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, dialog");
    // Many keyboards need AltGr or Option to type a bracket.
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && /^\w$/.test(event.key));
    if (typing || shortcut || !handlers[event.key]) return;
    event.preventDefault();
    handlers[event.key]!();
  });
  useEffect(() => {
    addEventListener("keydown", handle);
    return () => removeEventListener("keydown", handle);
  }, []);
}
