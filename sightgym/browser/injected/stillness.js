// Nothing may move while a picture is taken. Python has stopped the real timeline of animations.
const BRIEF = 1000; // an animation this short is over at once; a longer one follows the clock
const STILL = new CSSStyleSheet();
STILL.replaceSync(`
  :root, input, textarea, [contenteditable] { caret-animation: manual !important }
  @supports not (caret-animation: manual) { * { caret-color: transparent !important } }
  input::-webkit-calendar-picker-indicator { visibility: hidden !important }
`);

function holdStill(root) {
  world.roots.add({ root: new WeakRef(root), sheet: STILL });
  return root;
}
holdStill(document);
// A frame's first document gives way to the real one within the same window.
intercept("DOMContentLoaded", () => holdStill(document));
wrap(Element.prototype, "attachShadow", (attach, settings) => holdStill(attach(settings)));

// An image that a style swaps in under the pointer has no size until it has loaded, and a click
// that came meanwhile would miss it. So such images are loaded with the page.
const swappedIn = [];
function loadImages(rules, base) {
  for (const rule of rules) {
    const address = rule.style?.content?.match(/url\("(.*?)"\)/)?.[1];
    if (address) swappedIn.push(Object.assign(new Image(), { src: URL.parse(address, base) }));
    loadImages(rule.cssRules ?? [], base);
  }
}
native.listen.call(window, "load", () => {
  for (const sheet of document.styleSheets) {
    const base = sheet.href ?? document.baseURI;
    if (isOurs(base)) loadImages(sheet.cssRules, base);
  }
});

// What a frame sets off by scrolling, or by moving things under the pointer, needs another frame.
intercept("scroll pointerover", () => (world.moved = true));

const births = new WeakMap();

/** Brings every animation up to the virtual clock. Says whether one has ended. */
function moveAnimations() {
  let ended = (world.animating = false);
  for (const entry of world.roots) {
    const root = entry.root.deref();
    if (!(root?.ownerDocument ?? root)?.defaultView) {
      world.roots.delete(entry);
      continue;
    }
    if (!root.adoptedStyleSheets.includes(entry.sheet)) root.adoptedStyleSheets.push(entry.sheet);
    for (const animation of root.getAnimations()) {
      const { playState, playbackRate, timeline, effect } = animation;
      if (playState !== "running" || !playbackRate || timeline?.source !== undefined) continue;
      if (!births.has(animation)) births.set(animation, world.now);
      const age = (world.now - births.get(animation)) * Math.abs(playbackRate);
      const { endTime } = effect.getComputedTiming();
      if (endTime <= Math.max(BRIEF, age)) {
        animation.finish();
        ended = true;
      } else if (playbackRate > 0) {
        animation.currentTime = age;
        world.animating = true;
      }
    }
  }
  return ended;
}
