// A worker gets seeded chance and a stopped date, and the page waits until it has caught up.
const ASK = "sightgym: have you caught up?";

window.Worker = class Worker extends window.Worker {
  constructor(address, settings) {
    const url = new URL(address, document.baseURI).href;
    const state = { now: world.now, clockReads: 0, chance: [0, 0, 0, 0].map(nextWord) };
    const prelude = `(() => {
      const world = ${native.stringify(state)}, url = ${native.stringify(url)};
      ${FOR_WORKERS}
      // This script stands at another address than the worker's own.
      const resolve = (name) => (name instanceof Request ? name : new URL(name, url));
      const { fetch, importScripts } = self;
      self.fetch = (name, settings) => fetch(resolve(name), settings);
      self.importScripts = (...names) => importScripts(...names.map(resolve));
      Object.defineProperty(self, "location", { value: new URL(url) });
      addEventListener("message", (event) => {
        if (event.data !== "${ASK}") return;
        event.stopImmediatePropagation();
        scheduler.postTask(() => postMessage(event.data), { priority: "background" });
      });
    })();`;
    const scriptOf = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    const parts = [scriptOf(prelude), url].map((part) => native.stringify(part));
    const source =
      settings?.type === "module"
        ? parts.map((part) => `import ${part};`).join("")
        : `importScripts(${parts});`;
    super(scriptOf(source), settings);
    world.spoiled = true;
    this.#ask();
    this.addEventListener("error", () => this.#answered(Infinity));
    this.addEventListener("message", (event) => {
      if (event.data !== ASK) return;
      event.stopImmediatePropagation();
      this.#answered(1);
    });
  }

  #waiting = [];
  #ended = false;

  #ask() {
    if (this.#ended) return;
    waitFor(new native.Promise((resolve) => this.#waiting.push(resolve)));
    super.postMessage(ASK);
  }

  #answered(count) {
    for (const resolve of this.#waiting.splice(0, count)) resolve();
  }

  postMessage(...values) {
    super.postMessage(...values);
    this.#ask();
  }

  terminate() {
    super.terminate();
    this.#ended = true;
    this.#answered(Infinity);
  }
};
