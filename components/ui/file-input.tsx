import type { ReactElement } from "react";

/** The one file of an upload form, sent as `file`. */
export function FileInput({ label }: { label: string }): ReactElement {
  return (
    <input
      type="file"
      name="file"
      required
      aria-label={label}
      className="block max-w-full file:mr-2 file:h-7 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:px-2.5 file:font-medium"
    />
  );
}
