// The address holds the whole view, so a reload or a sent link shows the same thing.
let state = {}, writing;

function readAddress() {
  clearTimeout(writing);
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  draw();
}

const address = (values) => `#${new URLSearchParams(values)}`;
const writeAddress = () => history.replaceState(null, "", address(state));

function update(changes) {
  const before = chosen();
  const entries = Object.entries({ ...state, ...changes }).map(([name, value]) => [name, String(value ?? "")]);
  state = Object.fromEntries(entries.filter(([, value]) => value));
  draw();
  if (chosen() !== before) delete state.reply;
  // Browsers ignore a page that rewrites its address as fast as a held key repeats.
  clearTimeout(writing);
  if (keyHeld) writing = setTimeout(writeAddress, 100);
  else writeAddress();
}

function draw() {
  const tabs = [...document.querySelectorAll("nav a")];
  const current = tabs.find((tab) => tab.dataset.view === state.view) ?? tabs[0];
  for (const tab of tabs) {
    tab.ariaCurrent = tab === current ? "page" : null;
    tab.href = address({ ...state, view: tab.dataset.view });
    byId(tab.dataset.view).hidden = tab !== current;
  }
  if (state.view === "rollouts") drawRollouts();
}

let keyHeld = false;
addEventListener("keyup", () => (keyHeld = false));
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (state.view !== "rollouts" || event.altKey || event.ctrlKey || event.metaKey) return;
  const typing = target.matches("#search, #jump");
  const down = { ArrowUp: -1, ArrowDown: 1 }[key];
  const along = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  keyHeld = event.repeat;
  // These keys never change a closed filter. Space opens it, and they then move within it.
  if (down) choose(listed[listed.indexOf(chosen()) + down]);
  else if (along && !typing) loaded && stepTo(position() + along * (event.shiftKey ? 10 : 1));
  else if (key === "/" && !typing) byId("search").focus();
  else if (key === "Enter" && target.matches("#search")) byId("list").focus();
  else return;
  event.preventDefault();
});
addEventListener("hashchange", readAddress);
readAddress();
