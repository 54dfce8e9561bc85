// Stands in for the task's module, and also reports what is wrong with the page's layout.
import { report as reportChanges } from "./task.js";
export { start } from "./task.js";

const CONTAINERS = ".popup, .dialog, .placed, .row > *, .cells > *, .grid > *, .movable, .pane, button";
const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const layerOf = (element) => element.closest(".popup, .dialog");
const called = (element) => element.textContent.slice(0, 40) || element.outerHTML.slice(0, 90);
const overlap = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
const holds = (outer, inner) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
  inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

/** Every control, and every line of text, with its box. */
function* pieces() {
  for (const element of shown("button, input, .avatar")) {
    yield { element, parent: element.parentElement, box: element.getBoundingClientRect() };
  }
  const [walker, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    range.selectNode(walker.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      const ink = new DOMRect(x, y + height * 0.2, width, height * 0.6);
      yield { element, parent: element, box: ink };
    }
  }
}

function* faults(hasChanged) {
  const inSight = [];
  for (const piece of pieces()) {
    const { element, box } = piece;
    // Scrolling may stop between rows, and a pane that has been narrowed hides what it must.
    const scroller = element.closest(".scrolls");
    const view = scroller?.getBoundingClientRect();
    if (view && !(scroller.scrollTop ? holds : overlap)(view, box)) continue;
    if (hasChanged && element.closest(".pane")) continue;
    inSight.push({ element, box: box.toJSON() });
    if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), box)) yield `off the screen: ${called(element)}`;
    for (let around = piece.parent; (around = around?.closest(CONTAINERS)); around = around.parentElement) {
      const isScale = element.closest(".scale") && !around.matches(".placed");
      if (!isScale && !holds(around.getBoundingClientRect(), box)) {
        yield `spills out of ${around.className || around.localName}: ${called(element)}`;
      }
      if (around === layerOf(element)) break;
    }
  }
  inSight.sort((one, other) => one.box.top - other.box.top);
  for (const [at, { element: one, box }] of inSight.entries()) {
    for (let next = at + 1; inSight[next]?.box.top < box.bottom; next++) {
      const other = inSight[next].element;
      if (!overlap(box, inSight[next].box) || layerOf(one) !== layerOf(other)) continue;
      if (!other.contains(one) && !one.contains(other)) yield `${called(one)} overlaps ${called(other)}`;
    }
  }
  const ids = [...document.querySelectorAll("[id]")].map((each) => each.id);
  if (new Set(ids).size < ids.length) yield "two elements share an id";
  for (const icon of shown("[class^=icon-]")) {
    if (getComputedStyle(icon, "::before").content === "none") yield `no such icon: ${icon.className}`;
  }
}

export function report() {
  const plain = reportChanges();
  return { ...plain, faults: [...new Set(faults(Object.values(plain.changes).some(Boolean)))] };
}
