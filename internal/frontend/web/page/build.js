// Usage: node build.js PAGE_FOLDER REPORT_FOLDER
//
// Builds the page, and the script and the styles of the static reports. The same source always gives the same bytes.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const bundledPackages = ["preact", "@preact/signals", "@preact/signals-core"];
const licences = bundledPackages.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
const common = { bundle: true, minify: true, target: "es2022" };

await build({
  ...common,
  entryPoints: ["src/index.html", "src/main.tsx", "src/main.css"],
  outdir: process.argv[2],
  loader: { ".html": "copy" },
  format: "esm",
  footer: { js: `/*! This file includes:\n\n${licences.join("\n")}*/` },
});

await build({
  ...common,
  entryPoints: ["src/report/main.ts", "src/report/main.css"],
  outdir: process.argv[3],
  format: "iife",
});
