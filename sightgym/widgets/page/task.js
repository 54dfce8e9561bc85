// Shows a task's page, and reports what has changed on it and where the solver's elements are.
import "./calendar.js";
import "./dragging.js";
import { all, latest } from "./page.js";
import "./popups.js";
import "./tables.js";

const ICONS = document.fonts.load("1em lucide");
let watched;
let initial; // each control's value
let firstPlaces;

export async function start({ html, watch }) {
  await ICONS;
  document.body.innerHTML = html;
  Object.assign(latest, { pressed: undefined, drag: undefined });
  watched = watch;
  initial = new Map(all("[data-key]").map((control) => [control, valueOf(control)]));
  firstPlaces = places();
}

export function report() {
  const changes = { pressed: latest.pressed, selection: selectedText() };
  for (const [control, before] of initial) {
    const value = valueOf(control);
    if (value !== before) changes[control.id] = value;
  }
  return { changes, places: places(), first_places: firstPlaces };
}

function places() {
  return Object.fromEntries(watched.map((id) => [id, placeOf(document.getElementById(id))]));
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "range") return control.valueAsNumber;
  if (control.localName === "input") return control.value;
  if (control.id === "order") {
    const order = (lane) => [...lane.children].map((item) => item.id).join(" ");
    return all(".items", control).map(order).join("|");
  }
  return control.dataset.value ?? control.querySelector(":checked")?.value;
}

function selectedText() {
  const selection = getSelection();
  const isOurs = selection.anchorNode?.parentElement?.closest(".selectable");
  return (isOurs && String(selection)) || undefined;
}

function typingInto({ value, selectionStart, selectionEnd }) {
  if (selectionEnd == null) return;
  return selectionEnd - selectionStart === value.length ? "replaces" : "adds";
}

/** Nothing if a click cannot reach it. If scrolling would help: where to scroll, and how far. */
function placeOf(element) {
  if (!element?.checkVisibility()) return;
  const scroller = element.closest(".scrolls");
  let box = element.getBoundingClientRect();
  let dy;
  if (scroller) {
    const view = scroller.getBoundingClientRect();
    if (box.top < view.top - 1 || box.bottom > view.bottom + 1) {
      dy = Math.round(box.y + box.height / 2 - view.y - view.height / 2);
      [element, box] = [scroller, view];
    }
  }
  const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  if (!element.contains(hit)) return;
  return {
    box: [box.x, box.y, box.width, box.height].map((each) => Math.round(each * 10) / 10),
    dy,
    typing: element === document.activeElement ? typingInto(element) : undefined,
    spent: element.disabled || element.matches("[aria-expanded], [aria-selected]") || undefined,
  };
}
