import type { z } from "zod";

const KINDS: Record<string, string> = {
  string: "some text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "names with their values",
  record: "names with their values",
};

const UNITS: Record<string, string> = { string: " characters", array: " items" };

/** The validator's complaint in plain words, wherever a schema has none of its own. */
export const plainIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `expected ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `expected ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return `expected ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "too_big":
      return `expected ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
    case "unrecognized_keys":
      return `there is no setting "${issue.keys[0]}"`;
    case "invalid_key":
      return `the name ${issue.issues[0]!.message}`;
    case "invalid_format":
    case "invalid_union":
      return "is not in a form that it can take";
    default:
      return undefined;
  }
};
