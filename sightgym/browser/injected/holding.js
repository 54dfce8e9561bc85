// What Chromium does in real time for as long as a mouse button is held.

// While text is selected or something is dragged, it scrolls towards the pointer a little in every
// real frame. How many frames a drag takes is chance, so each frame's scrolling is taken back.
let crossed; // everything that the pressed pointer has been over
let offsets; // where each of those is held, once Chromium may scroll them

function cross(event) {
  for (const node of event.composedPath()) if (node instanceof Element) crossed?.add(node);
  for (const box of offsets ? crossed : []) {
    if (!offsets.has(box)) offsets.set(box, [box.scrollLeft, box.scrollTop]);
  }
}

function holdScrolling(event) {
  if (!crossed || offsets) return;
  const held = (offsets = new Map());
  cross(event);
  native.frame(function hold() {
    if (held !== offsets) return;
    for (const [box, [left, top]] of held) box.scrollTo({ left, top, behavior: "instant" });
    native.frame(hold);
  });
}

intercept("pointerdown", (event) => {
  [crossed, offsets] = [new Set()];
  cross(event);
  const [{ localName, clientWidth, clientHeight }] = crossed;
  const onScrollbar = event.offsetX >= clientWidth || event.offsetY >= clientHeight;
  // A field tells nobody that a selection starts.
  if (localName === "input" || (localName === "textarea" && !onScrollbar)) holdScrolling(event);
});
intercept("selectstart dragstart", holdScrolling);
intercept("pointermove dragenter", cross);
intercept("scroll", (event) => offsets && event.stopImmediatePropagation());
// A thing that leaves the page while it is dragged has no dragend, so the next action ends it too.
intercept("pointerup drop dragend keydown wheel", () => (crossed = offsets = undefined));

// A scrollbar's track and arrows repeat, and so do a number field's. Python tries a click there
// first, which the app is not to hear in case it is on the thumb and the real drag follows.
intercept("scroll input", () => (world.stepped = true));
intercept("pointerdown pointerup mousedown mouseup click", (event) => {
  if (!world.trying || event.composedPath()[0].localName === "input") return;
  event.stopImmediatePropagation();
  if (event.type !== "pointerdown") event.preventDefault(); // or the focus would move
});

function mayRepeat(x, y, root = document) {
  const element = root.elementFromPoint(x, y);
  if (!element) return true; // the window's own scrollbar
  const { shadowRoot, contentDocument, offsetWidth, offsetHeight } = element;
  if (shadowRoot && shadowRoot !== root) return mayRepeat(x, y, shadowRoot);
  if (element.matches("input[type=number]")) return true;
  const { left, top, width, height } = element.getBoundingClientRect();
  const [across, down] = [((x - left) * offsetWidth) / width, ((y - top) * offsetHeight) / height];
  const { clientLeft, clientTop, clientWidth, clientHeight } = element;
  if (contentDocument) return mayRepeat(across - clientLeft, down - clientTop, contentDocument);
  const style = getComputedStyle(element);
  const border = (side) => parseFloat(style[`border${side}Width`]);
  const between = (value, from, to) => from <= value && value < to;
  return (
    /auto|scroll/.test(style.overflow) &&
    between(across, border("Left"), offsetWidth - border("Right")) &&
    between(down, border("Top"), offsetHeight - border("Bottom")) &&
    !(between(across - clientLeft, 0, clientWidth) && between(down - clientTop, 0, clientHeight))
  );
}
