// The files of this folder run, as one script, in every frame before any script of the app.
// `world` is what the frames of one page share: time, chance, the clipboard and unfinished work.
const KEY = Symbol.for("sightgym");
if (window[KEY]) return;

const native = {
  frame: requestAnimationFrame.bind(window),
  yield: scheduler.postTask.bind(scheduler),
  listen: EventTarget.prototype.addEventListener,
  parse: JSON.parse,
  stringify: JSON.stringify,
  Promise,
};

function parentsWorld() {
  try {
    return parent[KEY];
  } catch {} // a sandboxed frame
}

function newWorld() {
  // The document's own response says what time it is, and seeds its chance.
  const [given] = performance.getEntriesByType("navigation")[0]?.serverTiming ?? [];
  return {
    now: given?.duration ?? 0,
    next: 0,
    chance: wordsOf(given?.description ?? ""),
    timers: new Map(),
    timerCount: 0,
    depth: 0,
    clockReads: 0,
    unfinished: new Set(),
    lastPromised: null,
    roots: new Set(),
    notes: [],
    clipboard: {},
    stores: new Set(),
    spoiled: false,
    deaf: false,
  };
}

const world = (window[KEY] = parentsWorld() ?? newWorld());

/** Tells the model of something that no picture shows. */
const note = (words) => void world.notes.push(words);

/** Hears a real event before the app can. */
function intercept(types, listener) {
  for (const type of types.split(" ")) {
    const real = (event) => event.isTrusted && listener(event);
    native.listen.call(window, type, real, { capture: true, passive: type === "wheel" });
  }
}

/** Puts `replacement(original, ...arguments)` in the place of a method, if there is one. */
function wrap(owner, name, replacement) {
  const original = owner?.[name];
  if (!original) return;
  owner[name] = function (...values) {
    return replacement.call(this, (...given) => original.apply(this, given), ...values);
  };
}

/** Calls `observer` with the value whenever the app reads or writes a property. */
function watch(owner, name, observer) {
  const { get, set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  if (!get) return;
  Object.defineProperty(owner, name, {
    get() {
      const value = get.call(this);
      observer(value);
      return value;
    },
    set:
      set &&
      function (value) {
        observer(value);
        set.call(this, value);
      },
  });
}

// Time in which nothing was due is put on the clock only when the next action begins.
const catchUp = () => (world.now = Math.max(world.now, world.next));
intercept("pointerover pointerout pointermove pointerdown keydown wheel", catchUp);

// Between episodes the app hears nothing, so that it cannot leave anything for the next.
intercept(
  "pointerdown pointerup pointermove pointerover pointerout mousedown mouseup mousemove " +
    "mouseover mouseout click keydown keyup change blur focus focusin focusout " +
    "beforeunload pagehide unload visibilitychange",
  (event) => world.deaf && event.stopImmediatePropagation(),
);
