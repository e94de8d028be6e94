import type { ReactElement } from "react";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf, WHOLE_SELECTION, type Scope } from "@/components/shell/selection/scope";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import type { FiguresView, OutputChoices } from "@/lib/views/figures/page";
import { plainRefusal } from "@/lib/views/figures/plain-refusal";
import type { SavedLink } from "@/lib/views/figures/saved";
import { PaperDownloads } from "./downloads";
import { OutputControls } from "./output-controls";
import { OutputPanel } from "./output-panel";
import { OutputPicker } from "./output-picker";
import { SaveControls } from "./save-controls";
import { SavedList } from "./saved-list";
import { SetupProvider } from "./setup";
import { StartAgain } from "./start-again";

interface Props {
  kinds: { figures: string[]; tables: string[] };
  saved: SavedLink[];
  /** Null when the address selects nothing. */
  choices: OutputChoices | null;
  /** The output, or why it cannot be made. */
  result: FiguresView | string;
}

/** The selection's control says what the preview shows, also where the page made the choice. */
function scopeShown(view: FiguresView): Scope {
  if (view.block) return scopeOf(view);
  // The page's own control for the library size stands in for that part of it.
  if (view.sizes.length > 0 && view.spec.library_size.length > 0) return { axis: "library_size" };
  const { values = {} } = view.variants.find(({ label }) => label === view.variant) ?? {};
  return { narrows: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value]])) };
}

export function FiguresPage({ kinds, saved, choices, result }: Props): ReactElement {
  const view = typeof result === "string" ? null : result;
  const saving = (
    <SaveControls names={saved.map(({ name }) => name)} output={view && { stem: view.stem, changed: view.changed }} />
  );
  return (
    <PageFrame scope={view ? scopeShown(view) : WHOLE_SELECTION}>
      <SetupProvider>
        <PageHeader title="Figures" actions={<PaperDownloads hasSaved={saved.length > 0} />}>
          Set up a figure or table as it will stand in the paper, and save it. <Code>skillalign paper</Code> makes the
          saved ones again.
        </PageHeader>
        <SavedList saved={saved} />
        <OutputPicker current={choices?.kind ?? {}} {...kinds} />
        <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_18rem]">
          {typeof result === "string" ? (
            <EmptyState title="This cannot be made">
              <p className="wrap-anywhere whitespace-pre-line">{plainRefusal(result)}</p>
              <div className="flex flex-wrap justify-center gap-2 pt-1">
                <StartAgain />
                {saving}
              </div>
            </EmptyState>
          ) : (
            <OutputPanel view={result}>{saving}</OutputPanel>
          )}
          {choices && (
            <OutputControls
              choices={choices}
              view={
                view && {
                  spec: view.spec,
                  sizes: view.sizes,
                  diffRows: view.diffRows,
                  usualIntervals: view.usualIntervals,
                }
              }
            />
          )}
        </div>
      </SetupProvider>
    </PageFrame>
  );
}
