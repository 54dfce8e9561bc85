// The part of Excalidraw that the geometry canvas needs.
import { build } from "esbuild";
import { EXCALIDRAW_LICENCE, writeNotices } from "../notices.js";

const output = "../sightgym/geometry/page";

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
  entryPoints: { excalidraw: "geometry-entry.js" },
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

writeNotices(output, Object.keys(metafile.inputs), EXCALIDRAW_LICENCE);
