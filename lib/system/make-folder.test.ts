import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "@/lib/testing/database";
import { makeFolder } from "./make-folder";

test("git sees nothing of the data folder, and all of any other", () => {
  const project = tempFolder();
  for (const folder of [".skillalign/variants", "paper/figures"]) {
    makeFolder(path.join(project, folder));
    writeFileSync(path.join(project, folder, "a.txt"), "a");
  }
  const git = (...words: string[]) => execFileSync("git", words, { cwd: project, encoding: "utf8" });
  git("init", "--quiet");
  expect(git("status", "--porcelain", "--untracked-files=all")).toBe("?? paper/figures/a.txt\n");
});
