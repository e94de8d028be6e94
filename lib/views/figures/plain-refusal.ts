// Refusals are worded for the command line and skillalign.yaml. A page has fields where those have flags and keys.

const FIELDS: Record<string, string> = {
  preset: "size",
  width: "width in inches",
  height: "height in inches",
  digits: "number of decimals",
  x_min: "start of the horizontal axis",
  x_max: "end of the horizontal axis",
  y_min: "start of the vertical axis",
  y_max: "end of the vertical axis",
  from: "first row",
  to: "last row",
  names: "display name",
};

const fieldOf = (key: string): string => FIELDS[key] ?? key.replaceAll("_", " ");

const REWORDINGS: [RegExp, (...parts: string[]) => string][] = [
  [/^(\w+)[.\w]*: expected (.*?)(?:; found .*)?$/s, (key, rule) => `The ${fieldOf(key)} must be ${rule}.`],
  [/^(\w+)[.\w]*: .*$/s, (key) => `The ${fieldOf(key)} in the address cannot be used.`],
  [/^(\w+) (must (?:be below|not be after)) (\w+);.*$/, (a, rule, b) => `The ${fieldOf(a)} ${rule} the ${fieldOf(b)}.`],
  [/^--x-min and --x-max have no effect on (.*)$/, (rest) => `A range has no effect on ${rest}`],
  [/^--across averages/, () => "An overall difference needs several blocks. Choose “All selected” under Block."],
  [/^--interface changes/, () => "A difference across interfaces takes them all. Show each interface again."],
  [/^(.*): --name OLD=NEW, .*$/s, (start) => `${start} under “Names and order”.`],
  [/^(.*?) with --baseline(.*)$/s, (start, end) => `${start} at the top of the page${end}`],
  [/^(.*?) with --where NAME=VALUE(.*)$/s, (start, end) => `${start} at the top of the page${end}`],
];

export function plainRefusal(message: string): string {
  for (const [pattern, reword] of REWORDINGS) {
    const parts = pattern.exec(message);
    if (parts) return reword(...parts.slice(1));
  }
  return message;
}
