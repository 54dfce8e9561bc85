// The browser's own pop-ups are in no picture, so lists are drawn in the page instead.
const COLOURS = {
  black: "#000000",
  grey: "#808080",
  white: "#ffffff",
  red: "#ff0000",
  orange: "#ffa500",
  yellow: "#ffff00",
  green: "#008000",
  cyan: "#00ffff",
  blue: "#0000ff",
  purple: "#800080",
};
const DATE_TYPES = ["date", "datetime-local", "month", "time", "week"];
let list; // the open one
let swallowing = false; // the rest of a click that has closed a list

const isDropDown = (control) =>
  control.localName === "select" &&
  !control.multiple &&
  control.size <= 1 &&
  getComputedStyle(control).appearance !== "base-select";
const isColour = (control) => control.localName === "input" && control.type === "color";
const isDate = (control) => control.localName === "input" && DATE_TYPES.includes(control.type);

function rowsOf(control) {
  if (isColour(control)) {
    return Object.entries(COLOURS).map(([label, value]) => ({ label, value, swatch: value }));
  }
  return [...control.querySelectorAll("option, optgroup")]
    .filter((each) => getComputedStyle(each).display !== "none")
    .map((each) => ({
      label: each.label,
      value: each.index,
      heading: each.localName === "optgroup",
      disabled: each.matches(":disabled"),
    }));
}

function openList(control) {
  if (control.matches(":disabled")) return;
  const box = control.getBoundingClientRect();
  const { fontFamily, fontSize } = getComputedStyle(control);
  const host = document.createElement("sightgym-list");
  const root = host.attachShadow({ mode: "open" });
  const rows = rowsOf(control);
  for (const row of rows) {
    row.element = root.appendChild(document.createElement("div"));
    row.element.textContent = row.label || "\u00a0";
    row.element.style.cssText = `padding: 0.15em 0.5em; font-weight: ${row.heading ? 700 : 400};
      opacity: ${row.disabled ? 0.5 : 1}; border-left: ${row.swatch ? 16 : 0}px solid ${row.swatch}`;
  }
  host.popover = "manual";
  host.style.cssText = `all: initial; position: fixed; display: block; box-sizing: border-box;
    overflow: hidden auto; overscroll-behavior: contain; white-space: pre; background: white;
    border: 1px solid #767676; font: ${fontSize} ${fontFamily}; min-width: ${box.width}px;
    max-width: 100vw`;
  (control.closest("dialog:modal") ?? document.documentElement).append(host);
  host.showPopover();
  const [above, below] = [box.top, innerHeight - box.bottom];
  const downward = host.offsetHeight <= below || below >= above;
  host.style.maxHeight = `${downward ? below : above}px`;
  host.style.top = `${downward ? box.bottom : box.top - host.offsetHeight}px`;
  host.style.left = `${Math.max(0, Math.min(box.left, innerWidth - host.offsetWidth))}px`;

  const choices = rows.filter((row) => !row.heading && !row.disabled);
  list = world.list = { control, host, choices, typed: "", typedAt: 0, close: closeList };
  highlight(choices.find((row) => row.value === control[chosenProperty(control)]));
  if (isColour(control)) note("Choose a colour, or type one as #rrggbb and press Enter.");
}

const chosenProperty = (control) => (isColour(control) ? "value" : "selectedIndex");

function highlight(row) {
  if (!row) return;
  if (list.row) Object.assign(list.row.element.style, { background: "", color: "" });
  Object.assign(row.element.style, { background: "#1967d2", color: "white" });
  row.element.scrollIntoView({ block: "nearest", container: "nearest" });
  list.row = row;
}

function closeList(value) {
  const { control, host } = list;
  host.remove();
  list = world.list = undefined;
  const name = chosenProperty(control);
  if (value === undefined || value === control[name]) return;
  // Past any setter that a framework has put on the element, as a real choice goes.
  Reflect.set(Object.getPrototypeOf(control), name, value, control);
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

function pressInList({ key }) {
  const { choices, row, control } = list;
  const at = choices.indexOf(row);
  const goal = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: choices.length - 1 }[key];
  if (goal !== undefined) return highlight(choices[goal]);
  if (key === "Escape") return closeList();
  if (key === "Enter" || key === "Tab") {
    const code = isColour(control) && list.typed.match(/^#?([0-9a-f]{6})$/)?.[1];
    return closeList(code ? `#${code}` : row?.value);
  }
  if (key.length > 1) return;
  list.typed = (world.now - list.typedAt < 400 ? list.typed : "") + key.toLowerCase();
  list.typedAt = world.now;
  highlight(choices.find(({ label }) => label.toLowerCase().startsWith(list.typed)));
}

intercept(
  "pointerdown mousedown pointerup mouseup click dblclick auxclick contextmenu",
  (event) => {
    const path = event.composedPath();
    if (event.type === "pointerdown") swallowing = Boolean(list);
    if (swallowing) {
      event.stopImmediatePropagation();
      if (event.type !== "pointerdown") event.preventDefault();
      if (event.type === "pointerdown" && !path.includes(list.host)) closeList();
      const row = event.type === "mouseup" && list?.choices.find((row) => row.element === path[0]);
      if (row) closeList(row.value);
    } else if (event.type === "mousedown" && event.button === 0) {
      const control = path.find(isDropDown);
      if (!control) return;
      event.preventDefault();
      control.focus();
      openList(control);
    }
  },
);

intercept("keydown", (event) => {
  const [control] = event.composedPath();
  const opens =
    [" ", "F4"].includes(event.key) || (event.altKey && /Arrow(Up|Down)/.test(event.key));
  swallowing = false;
  if (list) {
    event.stopImmediatePropagation();
    pressInList(event);
  } else if (isDropDown(control) && (opens || event.key === "Enter")) {
    // A space within a typed label is part of it.
    if (event.key === " " && world.now - world.lastKeyAt < 100) return;
    openList(control);
  } else if (!(isDate(control) && opens)) {
    return void (world.lastKeyAt = world.now);
  }
  event.preventDefault();
});

native.listen.call(
  window,
  "click",
  (event) => {
    const [control] = event.composedPath();
    if (!isColour(control)) return;
    event.preventDefault();
    if (!list) openList(control);
  },
  true,
);

for (const kind of [HTMLInputElement, HTMLSelectElement]) {
  kind.prototype.showPicker = function () {
    if (isDate(this)) note("There is no calendar here. Click the field's first part, and type.");
    else if (this.type === "file") this.click();
    else if (!list && (isColour(this) || isDropDown(this))) openList(this);
  };
}

// A form's complaint is a bubble that comes and goes in real time, so it is put into words.
let onlyChecking = false;
for (const kind of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
  wrap(kind.prototype, "checkValidity", (check) => {
    onlyChecking = true;
    const valid = check();
    onlyChecking = false;
    return valid;
  });
}
intercept("invalid", (event) => {
  if (onlyChecking) return;
  const field = event.target;
  const complain = () => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    if (field !== (field.form?.querySelector(":invalid:not(fieldset)") ?? field)) return;
    field.focus();
    note(`A field of the form says ${quoted(field.validationMessage)}.`);
  };
  native.listen.call(field, "invalid", complain, { once: true });
});
