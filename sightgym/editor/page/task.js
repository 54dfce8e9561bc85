// Shows a scene in stock Excalidraw, and reports what has become of it.
import { createElement, createRoot, freshExcalidraw } from "./excalidraw/index.js";

const REPORTED = `id type x y width height angle strokeColor backgroundColor fillStyle strokeWidth
  strokeStyle roughness roundness opacity groupIds frameId locked link name originalText fontSize
  fontFamily textAlign verticalAlign containerId points startArrowhead endArrowhead`.split(/\s+/);

// Each episode's Excalidraw gets the same font faces. Two families are not shipped.
const faces = new Map();
const NO_FACE = new FontFace("Xiaolai", "local(none)", { unicodeRange: "U+10FFFF" });
function SharedFace(family, source, descriptors) {
  if (family === "Xiaolai" || family === "Liberation Sans") return NO_FACE;
  const key = family + source;
  if (!faces.has(key)) faces.set(key, new FontFace(family, source, descriptors));
  return faces.get(key);
}

// Text is measured as it is typed, so no font may arrive late. Making any text declares them all.
freshExcalidraw(SharedFace).convertToExcalidrawElements([{ type: "text", text: "a", x: 0, y: 0 }]);
for (const [key, face] of faces) if (key.includes("url(")) document.fonts.add(face);
await Promise.all([...document.fonts].map((face) => face.load()));

let root, api, atStart;

// A position of 1e999 can be typed, and JSON would make it null.
const finite = (_, value) => (typeof value === "number" && !isFinite(value) ? 1e12 : value);

function elements() {
  const shown = api.getSceneElements().map((element) => ({
    ...Object.fromEntries(REPORTED.flatMap((key) => (element[key] == null ? [] : [[key, element[key]]]))),
    start: element.startBinding?.elementId,
    end: element.endBinding?.elementId,
  }));
  return JSON.parse(JSON.stringify(shown, finite));
}

export async function start({ skeletons, theme, searchable }) {
  const canvases = [...document.querySelectorAll("canvas")];
  root?.unmount();
  for (const canvas of canvases) canvas.width = 0; // or its megabytes wait for the next collection
  document.body.toggleAttribute("data-no-search", !searchable);
  document.body.innerHTML = '<div id="root"></div>';
  const { Excalidraw, convertToExcalidrawElements } = freshExcalidraw(SharedFace);
  const made = convertToExcalidrawElements(skeletons, { regenerateIds: false });
  // Conversion puts labels last. In a drawn scene each follows its shape.
  const inOrder = skeletons
    .flatMap(({ id }) => made.filter((each) => each.id === id || each.containerId === id))
    .map((each) => ({ ...each, index: null }));
  root = createRoot(document.getElementById("root"));
  await new Promise((resolve) => {
    const properties = {
      initialData: { elements: inOrder, appState: { theme } },
      excalidrawAPI: (given) => (api = given),
      onChange: resolve,
      handleKeyboardGlobally: true,
      autoFocus: true,
    };
    root.render(createElement(Excalidraw, properties));
  });
  const given = elements();
  atStart = new Map(given.map((each) => [each.id, JSON.stringify(each)]));
  return given;
}

/** Only what differs from the start, since every report is saved with its action. */
export function report() {
  const now = elements();
  const order = now.map(({ id }) => id);
  return {
    changed: now.filter((each) => atStart.get(each.id) !== JSON.stringify(each)),
    order: `${order}` === `${[...atStart.keys()]}` ? null : order,
    canvas: api.getAppState().viewBackgroundColor,
  };
}
