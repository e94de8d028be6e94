"use client";

import { useState, type ReactElement } from "react";

const STORED_AS = "skillalign-author";

/** Empty until one is given. A browser that forbids storage asks each time. */
export function rememberedName(): string {
  try {
    return localStorage.getItem(STORED_AS) ?? "";
  } catch {
    return "";
  }
}

export interface Author {
  name: string;
  setName(name: string): void;
  /** The name for a note, which the browser then remembers. */
  sign(): string | null;
}

/** For a dialog, which only the browser renders. */
export function useAuthor(): Author {
  const [name, setName] = useState(rememberedName);
  function sign(): string | null {
    try {
      localStorage.setItem(STORED_AS, name.trim());
    } catch {
      // The note is signed all the same.
    }
    return name.trim() || null;
  }
  return { name, setName, sign };
}

/** Asks for a name until there is one, and then only says it. */
export function AuthorField({ author: { name, setName } }: { author: Author }): ReactElement {
  const [asking, setAsking] = useState(name === "");
  if (asking) {
    return (
      <label className="block text-xs text-muted">
        Your name, which this browser remembers
        <input
          className="field mt-1 block w-full"
          autoComplete="name"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
    );
  }
  return (
    <p className="text-xs wrap-anywhere text-muted">
      Under the name {name}.{" "}
      <button type="button" className="link min-h-6" onClick={() => setAsking(true)}>
        Change
      </button>
    </p>
  );
}
