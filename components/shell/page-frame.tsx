import type { ReactElement, ReactNode } from "react";
import { SelectionBar } from "./selection/selection-bar";
import type { Scope } from "./selection/scope";

interface Props {
  /** What the page resolved the address to. Null for a page that no selection applies to. */
  scope: Scope | null;
  children: ReactNode;
}

/** A page under the one control that says what it shows. Only the page knows that, so the layout cannot draw it. */
export function PageFrame({ scope, children }: Props): ReactElement {
  return (
    <>
      {scope && <SelectionBar scope={scope} />}
      <main
        id="content"
        className="max-w-[110rem] px-4 pt-5 pb-12 transition-opacity delay-150 group-has-[aside[aria-busy=true]]:opacity-60 lg:px-7"
      >
        {children}
      </main>
    </>
  );
}
