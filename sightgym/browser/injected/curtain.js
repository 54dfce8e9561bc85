// Drawing a large canvas is most of what a frame costs, and only a picture's frame is ever seen.
// A transparent element is not drawn, but keeps its place, its content and its events.
const CURTAIN = new CSSStyleSheet();

/** Leaves what the selector matches undrawn. With none, everything is drawn again. */
function curtain(selector) {
  CURTAIN.replaceSync(selector && `${selector} { opacity: 0 !important }`);
  if (!document.adoptedStyleSheets.includes(CURTAIN)) document.adoptedStyleSheets.push(CURTAIN);
}
if (window === top) world.curtain = curtain;
