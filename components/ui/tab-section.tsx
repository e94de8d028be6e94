import type { ReactElement, ReactNode } from "react";
import { QueryTabs } from "./query-tabs";

interface Props<Name extends string> {
  /** Those that the page offers, the open one, and the labels of all that there are. */
  tabs: readonly Name[];
  tab: Name;
  labels: Record<Name, string>;
  /** The open tab's controls. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A page's detail, one tab at a time. The open one is `tab` in the address. */
export function TabSection<Name extends string>({ tabs, tab, labels, actions, children }: Props<Name>): ReactElement {
  return (
    <section id={tab} className="min-w-0">
      <h2 className="sr-only">{labels[tab]}</h2>
      <QueryTabs
        label="Detail"
        current={tab}
        tabs={tabs.map((value) => ({ value, label: labels[value] }))}
        actions={actions}
      />
      {children}
    </section>
  );
}

/** Says what a tab shows. */
export function TabNote({ children }: { children: ReactNode }): ReactElement {
  return <p className="mb-2.5 max-w-5xl text-sm leading-relaxed wrap-anywhere text-muted">{children}</p>;
}
