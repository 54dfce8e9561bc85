// The icons of browser-widgets, as a font.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeNotices } from "../notices.js";

const output = "../sightgym/widgets/page/icons";
const font = "node_modules/lucide-static/font";

const rules = readFileSync(`${font}/lucide.css`, "utf8").match(/^\.icon-.*$/gm);
const face = '@font-face { font-family: lucide; src: url("lucide.woff2"); }';

mkdirSync(output, { recursive: true });
copyFileSync(`${font}/lucide.woff2`, `${output}/lucide.woff2`);
writeFileSync(`${output}/icons.css`, [face, ...rules].join("\n"));
writeNotices(output, [font]);
