// Plain JavaScript, because Next reads this file at every start and the installed package has no compiler.
import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

/** @type {import("next").NextConfig} */
const config = {
  // `dependencies` are the libraries that cannot be bundled: they have native code or files of their own, or, like
  // iconv-lite, break in Webpack. Both builds bundle every other library, and React.
  serverExternalPackages: Object.keys(dependencies).filter((name) => !/^next$|^react/.test(name)),
  // Next leaves these out by default, and they are not installed with the package.
  transpilePackages: ["@libsql/client", "@prisma/client"],
  poweredByHeader: false,
  devIndicators: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this, so a user's first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
