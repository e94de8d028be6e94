"use client";

import { Download } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { useApi, useExperiment } from "@/components/shell/experiment-context";
import { PageLink } from "@/components/shell/page-link";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DownloadButtons } from "@/components/ui/download-buttons";
import { Select } from "@/components/ui/select";
import { Notice } from "@/components/ui/tone";
import type { ChartName } from "@/lib/charts/list";
import { apiHref, selectionIn, type Query } from "@/lib/study/links";
import { DEFAULT_PRESET, IMAGE_FORMATS, PRESET_CHOICES } from "@/lib/study/presets";
import type { FiguresView } from "@/lib/views/figures/page";

interface Props {
  kind: ChartName;
  query?: Query | undefined;
}

/** A file has no caption to say what the chosen size leaves out, so this does. */
function SizeWarnings({ output }: { output: Query }): ReactNode {
  const { data } = useApi<{ warnings: string[] }>("figures/preview", { ...selectionIn({}), ...output });
  return data?.warnings.map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));
}

function ExportDialog({ kind, query, onClose }: Props & { onClose(): void }): ReactElement {
  const { name } = useExperiment();
  const [preset, setPreset] = useState<string>(DEFAULT_PRESET);
  const [chosen, choose] = useState<string>();
  const { data, error } = useApi<FiguresView>("figures", { ...query, figure: kind, all_sizes: 1 });
  const variant = data?.variants.find(({ label }) => label === (chosen ?? data.variant));
  // The answer holds only what applies to this figure, which its routes insist on.
  const output = { ...(data?.query ?? query), ...variant?.filters, figure: kind, preset };
  const files = IMAGE_FORMATS.map((format) => ({
    label: format.toUpperCase(),
    href: apiHref(name, "figures/file", { ...output, format }),
  }));
  return (
    <Dialog title={`Export the ${kind} figure`} onClose={onClose}>
      <div className="space-y-4">
        <div className="flex flex-wrap gap-x-4 gap-y-2">
          <Select label="Size" value={preset} choices={PRESET_CHOICES} onChange={setPreset} />
          {data && variant && (
            <Select
              label="Showing"
              value={variant.label}
              choices={data.variants.map(({ label }) => ({ value: label, label }))}
              onChange={choose}
            />
          )}
        </div>
        {data && <DownloadButtons files={files} />}
        {data && <SizeWarnings output={output} />}
        {error && <Notice tone="bad">{error.message}</Notice>}
        <div className="flex items-center justify-between gap-4 text-sm">
          <PageLink page="figures" query={{ ...output, all_sizes: 1 }} className="link">
            Preview it, rename things and get its caption
          </PageLink>
          <Button onClick={onClose}>Close</Button>
        </div>
      </div>
    </Dialog>
  );
}

/** Downloads a chart as a print figure, under the current filters and then `query`. */
export function ExportMenu(props: Props): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" onClick={() => setOpen(true)}>
        <Download aria-hidden />
        Export
      </Button>
      {open && <ExportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
