// Writes the licences of the npm packages that went into a bundle.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

/** `inputs` are the paths of the files that were used. `preface` holds any texts to put first. */
export function writeNotices(output, inputs, ...preface) {
  const packages = new Set(
    inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  writeFileSync(
    join(output, "THIRD_PARTY_NOTICES.txt"),
    [...preface, ...[...packages].sort().map(notice)].join(`\n\n${"-".repeat(79)}\n\n`),
  );
}

// Some packages, Excalidraw among them, name the MIT licence without shipping its text.
export const EXCALIDRAW_LICENCE = readFileSync("../LICENSE", "utf8").replace(
  /^Copyright.*$/m,
  "Copyright (c) 2020 Excalidraw, and the authors of each MIT package below that ships no text of its own",
);
