// Usage: node bundle.js OUTPUT_FOLDER
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const output = process.argv[2];

// Diagram import, translations, image import and font export are never reached by a drag.
const UNUSED = /mermaid-to-excalidraw|locales\/(?!en-)|subset-(worker|shared)|^pica$|^image-blob-reduce$/;
const leaveOutUnused = {
  name: "leave-out-unused",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) =>
      UNUSED.test(path) ? { path, namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

const { metafile } = await build({
  entryPoints: { excalidraw: "entry.js" },
  outdir: output,
  bundle: true,
  minify: true,
  metafile: true,
  globalName: "ExcalidrawBundle",
  conditions: ["production"],
  define: { "process.env.NODE_ENV": '"production"' },
  loader: { ".woff2": "empty" },
  plugins: [leaveOutUnused],
  logLevel: "error",
});

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
// Some packages, Excalidraw among them, name the MIT licence without shipping its text.
const mit = readFileSync("../LICENSE", "utf8").replace(
  /^Copyright.*$/m,
  "Copyright (c) 2020 Excalidraw, and the authors of each MIT package below that ships no text of its own",
);
writeFileSync(
  join(output, "THIRD_PARTY_NOTICES.txt"),
  [mit, ...[...packages].sort().map(notice)].join(`\n\n${"-".repeat(79)}\n\n`),
);
