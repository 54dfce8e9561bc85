// The fonts that pages are drawn with. sightgym/browser/fonts.conf says which stands for which.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import woff2 from "wawoff2";
import { writeNotices } from "../notices.js";

const output = "../sightgym/browser/fonts";

const TEXT = ["400Regular", "700Bold", "400Regular_Italic", "700Bold_Italic"];
const INTERFACE = ["400Regular", "500Medium", "600SemiBold", "700Bold"];
const FAMILIES = {
  Arimo: TEXT,
  Tinos: TEXT,
  Cousine: ["400Regular", "700Bold"],
  Inter: INTERFACE,
  Roboto: INTERFACE,
  "Open Sans": INTERFACE,
  Lato: ["400Regular", "700Bold"],
  Nunito: INTERFACE,
  "IBM Plex Sans": INTERFACE,
  "Source Serif 4": ["400Regular", "700Bold"],
  "JetBrains Mono": ["400Regular", "700Bold"],
  "Noto Emoji": ["400Regular"],
};

const files = [
  ...Object.entries(FAMILIES).flatMap(([family, styles]) => {
    const folder = `node_modules/@expo-google-fonts/${family.toLowerCase().replaceAll(" ", "-")}`;
    return styles.map((style) => `${folder}/${style}/${family.replaceAll(" ", "")}_${style}.ttf`);
  }),
  "node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf", // symbols and Arabic
];
// Common Chinese characters and kana, at a quarter of the whole font's size.
const chinese =
  "node_modules/@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff2";

mkdirSync(output, { recursive: true });
for (const file of files) copyFileSync(file, join(output, basename(file)));
writeFileSync(join(output, "NotoSansSC.ttf"), await woff2.decompress(readFileSync(chinese)));
writeNotices(output, [...files, chinese]);
