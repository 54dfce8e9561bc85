// Nothing may hang the page or leave it. The model is told what happened instead.
const quoted = (text = "") => native.stringify(`${text}`.slice(0, 500));
const isOurs = (address) => new URL(address, document.baseURI).origin === origin;
const NO_WAY_OUT = "That leads out of this app, so it was not opened.";

Object.assign(window, {
  alert: (text) => note(`The page said ${quoted(text)}.`),
  confirm(text) {
    note(`The page asked ${quoted(text)}, and was answered OK.`);
    return true;
  },
  prompt(text, suggestion = "") {
    note(`The page asked ${quoted(text)}, and was given its own suggestion.`);
    return `${suggestion}`;
  },
  print: () => note("There is no printer."),
  open() {
    note("The page tried to open another window, which is not possible here.");
    return null;
  },
  close() {},
});

for (const name of [
  ...["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"],
  ...["showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker", "EyeDropper"],
]) {
  delete window[name];
}
delete Navigator.prototype.serviceWorker;
Element.prototype.requestFullscreen = Element.prototype.requestPointerLock = async () => {};

// The real window may be a single pixel.
Object.assign(window, { outerWidth: screen.width, outerHeight: screen.height });

// There is one window, so a link or form that asks for another gets this one.
function keepInWindow(element) {
  const target = element?.getAttribute("target") ?? document.querySelector("base")?.target;
  if (element && target && !/^_(self|top|parent)$/.test(target) && !window.frames[target]) {
    element.setAttribute("target", "_self");
  }
}
native.listen.call(window, "submit", (event) => keepInWindow(event.target), true);
for (const type of ["click", "auxclick"]) {
  native.listen.call(
    window,
    type,
    (event) => {
      const link = event.composedPath().find((node) => node.matches?.("a[href], area[href]"));
      keepInWindow(link);
      const wantsTab = event.button === 1 || event.ctrlKey || event.shiftKey || event.metaKey;
      // Heard last, when the app has had its say.
      const refuse = (heard) => {
        if (heard !== event || event.defaultPrevented) return;
        event.preventDefault();
        window.open();
      };
      if (link && wantsTab) native.listen.call(window, type, refuse, { once: true });
    },
    true,
  );
}

window.navigation?.addEventListener("navigate", (event) => {
  if (world.deaf) return;
  const { url } = event.destination;
  if (event.downloadRequest !== null) {
    note(`The page offered the download ${quoted(event.downloadRequest)}. Nothing is saved here.`);
    event.preventDefault();
  } else if (window === top && (url.startsWith("blob:") || !isOurs(url))) {
    note(NO_WAY_OUT);
    event.preventDefault();
  } else if (window === top) {
    world.spoiled = true; // its history has changed
  }
});

// Going back is the browser's work, and takes real time.
for (const [name, steps] of [["back", -1], ["forward", 1], ["go"]]) {
  wrap(History.prototype, name, (call, distance) => {
    const goal = navigation.currentEntry?.index + (steps ?? distance);
    if (navigation.entries()[goal] && (steps ?? distance)) waitForEvent(window, ["popstate"]);
    call(distance);
  });
}
intercept("keydown", (event) => {
  const way = event.altKey && { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (!way) return;
  event.preventDefault();
  top.history[way]();
});

// Web storage is wiped between episodes. A page that has used any other is not used again.
for (const name of ["localStorage", "sessionStorage"]) {
  watch(window, name, (store) => world.stores.add(store));
}
const spoil = () => (world.spoiled = true);
for (const [owner, names] of [
  [window, "caches cookieStore"],
  [Navigator.prototype, "locks storage storageBuckets"],
]) {
  for (const name of names.split(" ")) watch(owner, name, spoil);
}
watch(Document.prototype, "cookie", (cookie) => cookie && spoil());
wrap(IDBFactory.prototype, "open", (open, ...values) => spoil() && open(...values));
