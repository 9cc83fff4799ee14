// Usage: node build.js FOLDER
//
// Builds the page into the folder. The same source always gives the same bytes.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const bundledPackages = ["preact", "@preact/signals", "@preact/signals-core"];
const licences = bundledPackages.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);

await build({
  entryPoints: ["src/index.html", "src/main.tsx", "src/main.css"],
  outdir: process.argv[2],
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  footer: { js: `/*! This file includes:\n\n${licences.join("\n")}*/` },
});
