// Every way of being called back later is a timer on the virtual clock.
const FRAME = 16;
const PROMISE_TURNS = 24;

/** `patience` is how long a chain of timers may run without time passing. */
function schedule(callback, delay, { patience = 5, repeats = false } = {}) {
  if (world.reporting) return void native.yield(callback); // the clock stands still for a report
  const least = world.depth > patience ? 4 : 0;
  const id = ++world.timerCount;
  world.timers.set(id, {
    callback,
    due: world.now + Math.max(delay | 0, least),
    period: repeats ? Math.max(delay | 0, 4) : 0,
    depth: world.depth + 1,
    home: document,
  });
  return id;
}

const soon = (callback) => schedule(callback, 0, { patience: 200 });
const cancel = (id) => void world.timers.delete(Number(id));
const callable = (handler, values) =>
  typeof handler === "function"
    ? () => handler.apply(window, values)
    : () => (0, eval)(`${handler}`);

Object.assign(window, {
  setTimeout: (handler, delay, ...values) => schedule(callable(handler, values), delay),
  setInterval: (handler, delay, ...values) =>
    schedule(callable(handler, values), delay, { repeats: true }),
  requestAnimationFrame: (callback) =>
    schedule(() => callback(world.now), FRAME - (world.now % FRAME), { patience: Infinity }),
  requestIdleCallback: (callback) =>
    schedule(() => callback({ didTimeout: false, timeRemaining: () => 50 }), 1),
  clearTimeout: cancel,
  clearInterval: cancel,
  cancelAnimationFrame: cancel,
  cancelIdleCallback: cancel,
});
window.webkitRequestAnimationFrame = requestAnimationFrame;
window.webkitCancelAnimationFrame = cancel;

wrap(window.scheduler, "yield", () => new native.Promise(soon));
wrap(window.scheduler, "postTask", async (_, callback, { delay, signal } = {}) => {
  await new native.Promise((resolve) => schedule(resolve, delay));
  signal?.throwIfAborted();
  return callback();
});
AbortSignal.timeout = (delay) => {
  const controller = new AbortController();
  schedule(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay);
  return controller.signal;
};

// React and others send themselves messages in order to yield.
const otherEnds = new WeakMap();
window.MessageChannel = class MessageChannel extends window.MessageChannel {
  constructor() {
    super();
    otherEnds.set(this.port1, this.port2).set(this.port2, this.port1);
  }
};
wrap(MessagePort.prototype, "postMessage", function (post, data, ...transfer) {
  const receiver = otherEnds.get(this);
  if (!receiver?.onmessage || transfer.length) return post(data, ...transfer);
  const message = new MessageEvent("message", { data: structuredClone(data) });
  soon(() => receiver.dispatchEvent(message));
});

function firstDue(until) {
  let first;
  for (const entry of world.timers) {
    if (entry[1].due <= until && !(first?.[1].due <= entry[1].due)) first = entry;
  }
  return first;
}

/**
 * Runs the timers that are due, and stops early if one starts real work. It never yields to the
 * browser, so nothing that takes real time can come between two timers. Says whether any ran.
 */
async function runTimers(until) {
  let ran = false;
  for (let first; !world.unfinished.size && (first = firstDue(Math.max(until, world.now)));) {
    const [id, timer] = first;
    world.now = Math.max(world.now, timer.due);
    if (timer.period && timer.home.defaultView) timer.due = world.now + timer.period;
    else world.timers.delete(id);
    if (!timer.home.defaultView) continue; // its frame has gone
    Object.assign(world, { depth: timer.depth, clockReads: 0 });
    try {
      timer.callback();
    } catch (error) {
      reportError(error);
    }
    for (let turn = 0; turn < PROMISE_TURNS; turn++) await null;
    ran = true;
  }
  Object.assign(world, { depth: 0, clockReads: 0 });
  if (!world.unfinished.size) world.now = Math.max(world.now, until);
  return ran;
}
