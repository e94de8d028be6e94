import fc from "fast-check";
import { expect, test } from "vitest";
import { card } from "@/lib/testing/cards";
import { byId, cardsNamed } from "./card";
import { renamed } from "./document";
import { libraryName } from "./name";

const named = (id: string, name: string, description = "Helps.") =>
  card(id, { full: `---\nname: ${name}\ndescription: ${description}\n---\nText.\n` });

test("a skill is found by its id first, and then by its name", () => {
  const library = byId([named("v2", "pdf"), named("a", "v2"), named("b", '"mail"', "Bad: YAML"), card("My_Notes")]);
  const found = cardsNamed(library, ["pdf", "v2", "mail", "my-notes"], "plan");
  expect(found.map(({ id }) => id)).toEqual(["v2", "b", "My_Notes"]);
  expect(() => cardsNamed(byId([named("a", "x"), named("b", "x")]), ["x"], "plan")).toThrow("Use an id: a, b.");
});

test.each([
  [named("pdf", "other"), "pdf"],
  [named("PDF v2", "pdf-forms"), "pdf-forms"],
  [named("-Café__Menu", "Not Allowed"), "cafe-menu"],
])("chooses the name to write (%#)", (skill, name) => expect(libraryName(skill)).toBe(name));

test("any id gives an allowed name, and lost letters make no two alike", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1, maxLength: 150, size: "max" }), (id) => {
      expect(libraryName(card(id))).toMatch(/^(?!-)(?!.*--)[a-z0-9-]{1,64}(?<!-)$/);
    }),
    { seed: 1 },
  );
  const ids = ["读-pdf", "写-pdf", `${"a".repeat(70)}1`, `${"a".repeat(70)}2`];
  expect(new Set(ids.map((id) => libraryName(card(id)))).size).toBe(4);
});

test("renaming keeps the other fields, and a name of digits stays text", () => {
  expect(renamed("---\nname: A b\nversion: 1.10 # kept\n---\n", "12")).toBe(
    '---\nname: "12"\nversion: 1.10 # kept\n---\n',
  );
});
