// Each page is its own snapshot, so `npm run docs` rewrites its generated sections by updating these tests.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { currentPage, PAGES } from "./pages";

const read = (file: string): string => readFileSync(file, "utf8");

test.each(PAGES)("%s is as `npm run docs` writes it", async (file) => {
  await expect(await currentPage(file)).toMatchFileSnapshot(path.resolve(file));
});

test("the README lists every page of the manual", () => {
  expect(PAGES.filter((file) => !read("README.md").includes(file))).toEqual([]);
});

function anchorsOf(file: string): string[] {
  const headings = read(file).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(["README.md", "CHANGELOG.md", ...PAGES])("every link in %s leads to a file and a heading", (file) => {
  const links = read(file).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  const broken = links.filter((link) => {
    const [name, anchor] = link.split("#");
    const target = name ? path.join(path.dirname(file), name) : file;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
