// The whole of Excalidraw, with its fonts, for excaligym-editor.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { openSync } from "fontkit";
import { EXCALIDRAW_LICENCE, writeNotices } from "../notices.js";
import { SETTINGS, leaveOut } from "../settings.js";

const output = "../sightgym/editor/page/excalidraw";
const source = "node_modules/@excalidraw/excalidraw/dist/prod";
const SHARED = ["react", "react/jsx-runtime", "react-dom"];

const app = await build({
  ...SETTINGS,
  stdin: {
    contents: 'export { Excalidraw, convertToExcalidrawElements } from "@excalidraw/excalidraw"',
    resolveDir: ".",
  },
  format: "cjs",
  external: SHARED,
  plugins: [leaveOut('throw new Error("This is not available here.")')],
  write: false,
});

// Excalidraw keeps copied styles, its library and its chance in module variables. As the body of
// a function, its unchanged code can be run again for each episode, without loading a page.
const whole = await build({
  ...SETTINGS,
  stdin: {
    contents: `
      export { createElement } from "react";
      export { createRoot } from "react-dom/client";
      const shared = { ${SHARED.map((name) => `"${name}": require("${name}")`)} };
      function run(module, require, FontFace) { ${app.outputFiles[0].text} }
      export function freshExcalidraw(FontFace = window.FontFace) {
        const module = {};
        run(module, (name) => shared[name], FontFace);
        return module.exports;
      }`,
    resolveDir: ".",
  },
  format: "esm",
  outfile: join(output, "index.js"),
});

// Xiaolai is 12 MB of CJK, and Liberation is only for drawing on a server.
const families = readdirSync(join(source, "fonts")).filter((name) => !/Xiaolai|Liberation/.test(name));
for (const path of ["index.css", ...families.map((family) => join("fonts", family))]) {
  cpSync(join(source, path), join(output, path), { recursive: true });
}

function fontNotice(family) {
  const folder = join(source, "fonts", family);
  const font = openSync(join(folder, readdirSync(folder)[0]));
  const said = ["copyright", "license", "licenseURL"].map((name) => font.getName(name));
  return [`The font ${family}`, ...said.filter(Boolean)].join("\n\n");
}

const inputs = [app, whole].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const OPEN_FONTS = "A font below that gives no licence text is under the SIL Open Font License 1.1, as Virgil is.";
writeNotices(output, inputs, EXCALIDRAW_LICENCE, OPEN_FONTS, ...families.map(fontNotice));
