// What the two bundles of Excalidraw share.
export const SETTINGS = {
  bundle: true,
  minify: true,
  metafile: true,
  conditions: ["production"],
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "error",
};

// There are no files to import or export, and the stock component cannot change its language.
const LEFT_OUT = /mermaid-to-excalidraw|locales\/(?!en-)|subset-(worker|shared)|^pica$|^image-blob-reduce$/;

/** A plugin that puts this code in place of each module that is left out. */
export const leaveOut = (contents) => ({
  name: "leave-out",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) =>
      LEFT_OUT.test(path) ? { path, namespace: "left-out" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents }));
  },
});
