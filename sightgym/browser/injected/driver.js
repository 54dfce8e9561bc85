// What Python calls. Only the top frame takes calls.
if (window !== top) return;

const MOST_FRAMES = 8;
const BUSY_TURNS = 16;
// For Python to press Tab between, as it clears up after an episode.
const TAB_STOPS = [0, 1].map(() => Object.assign(document.createElement("span"), { tabIndex: 0 }));
let task; // the task's module
let start; // how its `start` is getting on
let passing; // the latest stretch of time

function describe(error) {
  let place = "";
  const hear = (event) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    if (event.filename) place = `\n    at ${event.filename}:${event.lineno}:${event.colno}`;
  };
  // A syntax error has no stack, and tells its place only when it is reported.
  if (!/\n\s+at /.test(error?.stack)) {
    native.listen.call(window, "error", hear, { capture: true, once: true });
    reportError(error);
  }
  const lines = `${error?.stack ?? error}${place}`.split("\n");
  const ours = (line) => /^\s+at /.test(line) && !line.includes(origin);
  return lines
    .filter((line) => !ours(line))
    .join("\n")
    .replaceAll(`${origin}/`, "");
}

/** Lets real work finish while the clock stands still. A real frame tells observers of changes. */
async function rest(drawn) {
  for (let frames = 0, stirred = drawn; ;) {
    if (world.unfinished.size) {
      await native.Promise.all(world.unfinished);
      await new native.Promise((resolve) => native.yield(resolve));
      stirred = drawn;
    } else if (await runTimers(world.now)) {
      stirred = drawn;
    } else if (stirred && frames++ < MOST_FRAMES) {
      moveAnimations();
      document.documentElement?.offsetHeight; // lays it out, so that this frame updates hover
      world.moved = false;
      await new native.Promise((resolve) => native.frame(() => native.yield(resolve)));
      await document.fonts.ready;
      stirred = moveAnimations() || world.moved;
    } else if (!world.unfinished.size) {
      return;
    }
  }
}

async function pass(until, careful, last) {
  await rest(last && careful);
  if (!careful) {
    const ran = await runTimers(until);
    await rest(last && (ran || moveAnimations()));
  } else if (!firstDue(until) && !world.animating) {
    world.next = until;
  }
}

/** Beside busy pages an idle moment may never come, so many turns of the task queue do too. */
async function idle() {
  const turn = (settings) => native.yield(() => {}, settings);
  let turns = BUSY_TURNS;
  const busily = async () => {
    for (await turn({ delay: 100 }); turns > 0; turns--) await turn();
  };
  await native.Promise.race([turn({ priority: "background" }), busily()]);
  turns = 0;
}

/** Waits until the page has nothing left to do but its timers. Python then lets in a script. */
world.settle = async () => {
  do {
    await native.Promise.all([passing, ...world.unfinished]);
    await idle();
  } while (world.unfinished.size);
};

async function look() {
  if (start?.error) return { error: describe(start.error) };
  if (start && !start.over) return undefined;
  const { chance } = world;
  world.reporting = true;
  try {
    const report = (await task.report?.()) ?? null;
    return { report, started: start?.result, clipboard: world.clipboard, spoiled: world.spoiled };
  } catch (error) {
    return { error: describe(error) }; // it counts only if the page turns out to have been at rest
  } finally {
    Object.assign(world, { reporting: false, chance });
  }
}

const commands = {
  /** Forgets an episode. The app hears nothing more until the next begins. */
  leave() {
    world.deaf = true;
    world.list?.close();
    world.stores.forEach((store) => store.clear());
    window.name = "";
    document.documentElement.append(...TAB_STOPS);
    TAB_STOPS[0].focus({ preventScroll: true });
  },

  /** Takes over what an earlier document of the episode held. */
  async arrive({ module, clipboard }) {
    world.clipboard = clipboard;
    task = await import(module);
  },

  begin({ data, seed, now, anew }) {
    if (anew) {
      TAB_STOPS.forEach((stop) => stop.remove());
      document.activeElement?.blur();
      getSelection().removeAllRanges();
      scrollTo(0, 0);
      world.timers.clear();
      Object.assign(world, { notes: [], clipboard: {}, lastKeyAt: undefined, deaf: false });
    }
    Object.assign(world, { now, next: 0, chance: wordsOf(seed) });
    const ours = (start = {});
    (async () => task.start?.(data))().then(
      (result = null) => Object.assign(ours, { result, over: true }),
      (error) => Object.assign(ours, { error: error ?? "start() failed" }),
    );
  },

  mayRepeat({ x, y }) {
    Object.assign(world, { trying: mayRepeat(x, y), stepped: false });
    return { result: world.trying };
  },

  async hasStepped() {
    world.trying = false;
    await rest(true);
    return { result: world.stepped };
  },

  /**
   * Lets time pass from `now` to `until`, and reports after an action's `last` stretch. With
   * `careful`, no timer runs yet, because only Python can tell whether a file has begun to load.
   */
  async advance({ now, until, careful, last }) {
    if (!task) return { now }; // Python is about to hear of this document
    Object.assign(world, { now: Math.max(world.now, now), next: 0 });
    await (passing = pass(until, careful, last));
    const next = Math.max(world.now, world.next);
    const sight = last && next >= until ? await look() : undefined;
    return { now: world.now, next, sight };
  },
};

/** JSON with no half of a character in it, since that could not be saved. */
function wellFormed(value) {
  const mend = (escape) => (escape.length > 2 ? "\ufffd" : escape);
  return native.stringify(value).replace(/\\(ud[89a-f]..|\\)/g, mend);
}

world.call = async (request) => {
  const [name, values] = native.parse(request);
  try {
    const answer = await commands[name](values);
    return wellFormed({ ...answer, notes: world.notes.splice(0) });
  } catch (error) {
    return wellFormed({ error: describe(error) });
  }
};
