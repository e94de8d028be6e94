import { readFileSync } from "node:fs";
import path from "node:path";
import { appRoutes } from "@/lib/testing/routes";
import { code, table } from "./markdown";

/** The doc comment above a route's handler, on one line. */
function commentOf(route: string, method: string): string {
  const source = readFileSync(path.join("app", route, "route.ts"), "utf8");
  const comment = new RegExp(String.raw`/\*\*((?:(?!\*/).)*)\*/\nexport const ${method}\b`, "s").exec(source)?.[1];
  if (comment === undefined) throw new Error(`${method} ${route} needs a doc comment.`);
  return comment.replace(/\n \*/g, "").trim();
}

export function routeReference(): string {
  const rows = appRoutes()
    .filter(({ kind }) => kind === "api")
    .sort((first, second) => (first.path < second.path ? -1 : 1))
    .flatMap(({ path: route, methods }) => {
      const shown = route
        .replace(/\[(\w+)\]/g, (_, name: string) => name.toUpperCase())
        .replace("/api/experiments/NAME/", "…/");
      return methods.map((method) => [code(`${method} ${shown}`), commentOf(route, method)]);
    });
  return table(["Route", "Does"], rows);
}
