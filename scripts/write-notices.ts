// The build copies libraries into the package, and their licences ask that their notices go with them.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { devDependencies } from "@/package.json";

interface Manifest {
  version: string;
  license?: string;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
}

const SOURCES = ["app", "cli", "components", "lib", "server", "worker"];

const code = SOURCES.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => path.join(folder, file)),
)
  .filter((file) => /\.(?:tsx?|css)$/.test(file) && !/\.test\.|^lib.testing/.test(file))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

const notices = new Map<string, string>();

/** Adds a package and all that it depends on, since the pages' bundler does not say which of them it kept. */
function add(name: string, from: string): void {
  const folder = createRequire(path.resolve(from, "package.json"))
    .resolve.paths(`${name}/`)!
    .map((modules) => path.join(modules, name))
    .find(existsSync)!;
  const { version, license, author, dependencies } = JSON.parse(
    readFileSync(path.join(folder, "package.json"), "utf8"),
  ) as Manifest;
  const title = `${name} ${version}`;
  if (notices.has(title)) return;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:licen[cs]e|notice|copying)/i.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), "utf8").trim());
  const holder = typeof author === "object" ? author.name : author;
  const declared = `${license ?? "No licence declared"}${holder ? `, by ${holder}` : ""}`;
  notices.set(title, [`== ${title} ==`, declared, ...texts].join("\n\n"));
  for (const dependency of Object.keys(dependencies ?? {})) add(dependency, folder);
}

for (const name of Object.keys(devDependencies)) {
  if (new RegExp(`(?:from |import[ (])["']${name}["'/]`).test(code)) add(name, ".");
}
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${[...notices.values()].sort().join("\n\n\n")}\n`);
