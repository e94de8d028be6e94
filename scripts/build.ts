import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

await import("./generate-client");
// Webpack, because a Turbopack build relies on symbolic links that npm leaves out of a package.
execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build", "--webpack"], {
  stdio: ["ignore", 2, 2],
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});
for (const file of readdirSync(".next/static", { recursive: true, encoding: "utf8" })) {
  if (/\.(?:js|css)$/.test(file)) {
    writeFileSync(`.next/static/${file}.gz`, gzipSync(readFileSync(`.next/static/${file}`), { level: 9 }));
  }
}
await import("./build-cli");
await import("./write-notices");
