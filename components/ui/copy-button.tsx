"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { Button } from "./button";

interface Props {
  /** Or how to get it. */
  text: string | (() => Promise<string>);
  children: ReactNode;
}

export function CopyButton({ text: source, children }: Props): ReactElement {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    const text = typeof source === "string" ? source : await source().catch(() => null);
    if (text === null) return;
    // Browsers keep the clipboard from pages that a team serves over plain HTTP.
    if (!window.isSecureContext) return void window.prompt("Copy this text", text);
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <Button onClick={() => void copy()}>
      {copied ? <Check aria-label="Copied" /> : <Copy aria-hidden />}
      {children}
    </Button>
  );
}
