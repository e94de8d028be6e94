import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { UserError } from "@/lib/system/errors";
import { makeFolder } from "@/lib/system/make-folder";

function nearestFolder(place: string): string {
  return statSync(place, { throwIfNoEntry: false })?.isDirectory() ? place : nearestFolder(path.dirname(place));
}

async function git(cwd: string, args: string[], fault: string, index?: string): Promise<string> {
  // A hook's own variables would name the repository relative to another folder.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: index };
  try {
    return (await promisify(execFile)("git", args, { cwd, env })).stdout.replace(/\r?\n$/, "");
  } catch (error) {
    const { code, stderr = "" } = error as { code: unknown; stderr?: string };
    throw new UserError(code === "ENOENT" ? "git is not installed." : `${fault}. ${stderr}`.trim());
  }
}

/** Copies a folder or file as it was at `ref` to below `store`. The repository's own files and index are not touched. */
export async function checkOut(skills: string, ref: string, store: string): Promise<string> {
  const folder = statSync(skills, { throwIfNoEntry: false })?.isFile() ? path.dirname(skills) : skills;
  const cwd = nearestFolder(folder);
  const resolve = (name: string, fault: string): Promise<string> =>
    git(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", name], fault);
  const root = await git(cwd, ["rev-parse", "--show-toplevel"], `${skills} is not in a git repository`);
  const commit = await resolve(`${ref}^{commit}`, `git has no commit "${ref}". A shallow clone may need to fetch it`);
  const missing = `"${ref}" has no folder ${folder}`;
  const tree = await resolve(`${commit}:./${path.relative(cwd, folder).replaceAll(path.sep, "/")}`, missing);

  const copy = path.join(store, tree, path.basename(folder));
  if (!existsSync(copy)) {
    makeFolder(path.dirname(copy));
    const draft = mkdtempSync(path.join(store, "draft-"));
    const [index, files] = [path.join(draft, "index"), path.join(draft, "files")];
    try {
      await git(root, ["read-tree", tree], missing, index);
      await git(root, ["checkout-index", "--all", `--prefix=${files}/`], `git cannot check out "${ref}"`, index);
      renameSync(files, copy);
    } catch (error) {
      // Another shard may have got there first.
      if (!existsSync(copy)) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return path.join(copy, path.relative(folder, skills));
}
