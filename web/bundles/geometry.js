// The part of Excalidraw that the geometry canvas needs.
import { build } from "esbuild";
import { EXCALIDRAW_LICENCE, writeNotices } from "../notices.js";
import { SETTINGS, leaveOut } from "../settings.js";

const output = "../sightgym/geometry/page";

const { metafile } = await build({
  ...SETTINGS,
  entryPoints: { excalidraw: "geometry-entry.js" },
  outdir: output,
  globalName: "ExcalidrawBundle",
  loader: { ".woff2": "empty" },
  plugins: [leaveOut("")],
});

writeNotices(output, Object.keys(metafile.inputs), EXCALIDRAW_LICENCE);
