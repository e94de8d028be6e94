import type { ReactElement, ReactNode } from "react";

interface HeadedProps {
  title: ReactNode;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

function Actions({ children }: { children: ReactNode }): ReactNode {
  return children && <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-2">{children}</div>;
}

/** A page's title, and as children the one sentence that says what it shows and what the data says. */
export function PageHeader({ title, actions, children }: HeadedProps): ReactElement {
  return (
    <header className="mb-5">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <h1 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        <Actions>{actions}</Actions>
      </div>
      {children && (
        <p className="mt-1.5 max-w-6xl text-[1.0625rem] leading-snug text-pretty wrap-anywhere">{children}</p>
      )}
    </header>
  );
}

export function Section({
  title,
  note,
  actions,
  id,
  children,
}: HeadedProps & { note?: ReactNode; id?: string }): ReactElement {
  return (
    <section id={id} className="mb-8 min-w-0">
      <div className="mb-2.5 flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="min-w-0">
          <h2 className="text-[0.9375rem] font-semibold wrap-anywhere">{title}</h2>
          {note && <p className="mt-0.5 max-w-4xl text-sm text-muted">{note}</p>}
        </div>
        <Actions>{actions}</Actions>
      </div>
      {children}
    </section>
  );
}

/** Says what is missing, and as children how to supply it. */
export function EmptyState({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="mb-8 rounded-lg border border-dashed border-line-strong px-6 py-10 text-center">
      <p className="font-medium">{title}</p>
      <div className="mx-auto mt-1.5 max-w-xl space-y-2 text-sm leading-relaxed text-muted">{children}</div>
    </div>
  );
}

/** A command, option or field name in a sentence. */
export function Code({ children }: { children: ReactNode }): ReactElement {
  return (
    <code className="rounded bg-sunken px-1 py-px font-mono text-[0.92em] wrap-anywhere text-ink">{children}</code>
  );
}
