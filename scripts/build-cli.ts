import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "rolldown";
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from "rolldown/experimental";
import { dependencies } from "@/package.json";

const jobs = readdirSync("worker/jobs").filter((file) => /(?<!\.test)\.ts$/.test(file));

/** Prisma's query compiler comes as two megabytes of base64 in a script. Its loader takes the bytes just as well. */
const compilerAsFile: Plugin = {
  name: "compiler-as-file",
  load: {
    filter: { id: /query_compiler_.*\.wasm-base64\.mjs$/ },
    async handler(id) {
      const { wasm } = (await import(pathToFileURL(id).href)) as { wasm: string };
      const file = this.emitFile({ type: "asset", name: "query-compiler.wasm", source: Buffer.from(wasm, "base64") });
      return `import { readFileSync } from "node:fs";
        export const wasm = readFileSync(new URL(import.meta.ROLLUP_FILE_URL_${file}));`;
    },
  },
};

/** Half of zod is translations, which `import { z }` would keep. */
const zodInEnglish: Plugin = {
  name: "zod-in-english",
  load: { filter: { id: /zod.v4.locales.index\.js$/ }, handler: () => 'export { default as en } from "./en.js";' },
};

// Each dynamic import starts a chunk, so `--help` and `table` never touch Next or the tokenizer.
await build({
  input: {
    skillalign: "cli/main.ts",
    ...Object.fromEntries(jobs.map((file) => [`jobs/${file.replace(/\.ts$/, "")}`, `worker/jobs/${file}`])),
  },
  platform: "node",
  // Every other library is bundled, which installs and loads only the part in use. So is React DOM: an external
  // module would load before the window that it looks for is made.
  external: Object.keys(dependencies)
    .filter((name) => !name.startsWith("react"))
    .map((name) => new RegExp(`^${name}(?:/|$)`)),
  // Prisma's adapter would also load libsql's clients for HTTP and WebSocket.
  resolve: { alias: { "@libsql/client$": "@libsql/client/sqlite3" } },
  // React's development build draws a figure several times slower.
  transform: { target: "node20", define: { "process.env.NODE_ENV": '"production"' } },
  // The first two follow an import whose path has a variable in it, as `loadFigure` has.
  plugins: [
    viteDynamicImportVarsPlugin({ exclude: /node_modules/ }),
    viteImportGlobPlugin(),
    compilerAsFile,
    zodInEnglish,
  ],
  output: {
    dir: "dist",
    cleanDir: true,
    chunkFileNames: "chunks/[name]-[hash].js",
    comments: { legal: true, annotation: false, jsdoc: false },
    strictExecutionOrder: true,
  },
});
