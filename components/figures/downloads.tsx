"use client";

import type { ReactElement, ReactNode } from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { CopyButton } from "@/components/ui/copy-button";
import { DownloadButtons } from "@/components/ui/download-buttons";
import { fetchJson } from "@/components/ui/fetch-json";
import { apiHref, selectionIn } from "@/lib/study/links";
import type { OutputFormat } from "@/lib/views/figures/output-kinds";
import type { FiguresView } from "@/lib/views/figures/page";
import { useSetup } from "./setup";

const LABELS: Record<OutputFormat, string> = {
  pdf: "PDF",
  svg: "SVG",
  png: "PNG",
  latex: "LaTeX",
  markdown: "Markdown",
  csv: "CSV",
};

export function OutputDownloads({ formats }: { formats: readonly OutputFormat[] }): ReactElement {
  const [{ name }, { query, settled }] = [useExperiment(), useSetup()];
  const files = formats.map((format) => ({
    label: LABELS[format],
    href: apiHref(name, "figures/file", { ...query, as_shown: 1, format }),
  }));
  return <DownloadButtons files={files} ready={settled} />;
}

export function PaperDownloads({ hasSaved }: { hasSaved: boolean }): ReactElement {
  const [{ name }, { query, settled }] = [useExperiment(), useSetup()];
  const files = [
    { label: hasSaved ? "All saved (zip)" : "Starter set (zip)", href: apiHref(name, "figures/zip", query) },
    { label: "Report", href: apiHref(name, "report", { ...selectionIn(query), names: query.names }) },
  ];
  return <DownloadButtons files={files} ready={settled} minor />;
}

interface CopyProps {
  part: "latex" | "caption" | "command" | "yaml";
  /** As the server last rendered it. */
  text: string;
  children: ReactNode;
}

export function CopyPart({ part, text, children }: CopyProps): ReactElement {
  const [{ name }, { query, stale, settled }] = [useExperiment(), useSetup()];
  const latest = async (): Promise<string> => {
    await settled();
    return (await fetchJson<FiguresView>(apiHref(name, "figures", query)))[part];
  };
  return <CopyButton text={stale ? latest : text}>{children}</CopyButton>;
}
