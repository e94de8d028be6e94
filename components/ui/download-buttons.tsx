"use client";

import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "./button";
import { failureOf } from "./fetch-json";
import { Notice } from "./tone";

// A plain link would save a refusal as if it were the file.
async function save(href: string): Promise<void> {
  const response = await fetch(href);
  if (!response.ok) throw await failureOf(response);
  const link = document.createElement("a");
  link.download = /filename="(.*)"/.exec(response.headers.get("content-disposition")!)![1]!;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  files: readonly { label: string; href: string }[];
  /** Without it, the first is the page's main button. */
  minor?: boolean;
  /** Holds a download back until edits on their way to the server have arrived. */
  ready?(): Promise<unknown>;
}

/** A button for each file that a route sends with `download`. */
export function DownloadButtons({ files, minor, ready }: Props): ReactElement {
  const { mutate, error, isPending, variables } = useMutation({
    mutationFn: async (href: string) => {
      await ready?.();
      await save(href);
    },
  });
  return (
    <div className="flex flex-wrap gap-2">
      {files.map(({ label, href }, at) => (
        <Button
          key={label}
          look={at || minor ? "plain" : "primary"}
          aria-label={`Download ${label}`}
          onClick={() => mutate(href)}
        >
          <Download aria-hidden className={isPending && variables === href ? "animate-pulse" : undefined} />
          {label}
        </Button>
      ))}
      {error && files.some(({ href }) => href === variables) && (
        <Notice tone="bad" className="w-full whitespace-pre-line">
          {error.message}
        </Notice>
      )}
    </div>
  );
}
