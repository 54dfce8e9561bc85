// For SVG-Edit, which is built of web components: dist/editor in the npm package svgedit.
const KEYS = { rect: "r", ellipse: "e", line: "l" };
let wanted;

const drawn = () => [...document.querySelectorAll("#svgcontent .layer > :not(title)")];

export async function start() {
  while (!window.svgEditor?.svgCanvas) await new Promise((resolve) => setTimeout(resolve, 100));
  wanted = Object.keys(KEYS)[Math.floor(Math.random() * 3)];
  return `Draw one ${wanted === "rect" ? "rectangle" : wanted}, and nothing else.`;
}

export function check() {
  const tags = drawn().map((shape) => shape.tagName);
  return { success: `${tags}` === wanted, why: `the canvas holds: ${tags}` };
}

export function solve() {
  const consent = document.querySelector("se-storage-dialog")?.shadowRoot.querySelector("#storage_ok");
  if (consent?.checkVisibility()) {
    const { x, y, width, height } = consent.getBoundingClientRect();
    return { tool: "click", x: x + width / 2, y: y + height / 2 };
  }
  if (drawn().length) return { tool: "done" };
  if (svgEditor.svgCanvas.getMode() !== wanted) return { tool: "press", keys: KEYS[wanted] };
  return { tool: "drag", x1: 450, y1: 300, x2: 600, y2: 400 };
}
