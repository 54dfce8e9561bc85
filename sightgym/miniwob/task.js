// Starts a MiniWoB++ page as the package's Selenium environment does, without its time limit.
const LIBRARY = /\/(jquery|d3)[^/]*$/;
const OUTSIDE_THE_TASK = new CSSStyleSheet();
OUTSIDE_THE_TASK.replaceSync(`
  html { scrollbar-width: none; overflow-x: hidden }
  #reward-display, #click-canvas, #sync-task-cover, #query-wrap { display: none !important }
`);
document.adoptedStyleSheets.push(OUTSIDE_THE_TASK);

const read = async (address) => (await fetch(address)).text();
let loaded;

async function rememberPage() {
  const { body } = new DOMParser().parseFromString(await read(location), "text/html");
  const own = [...document.scripts].filter(({ src }) => !LIBRARY.test(src));
  const scripts = await Promise.all(own.map(({ src, text }) => (src ? read(src) : text)));
  const properties = Object.entries(Object.getOwnPropertyDescriptors(window));
  const variables = properties.filter(([, { writable, enumerable }]) => writable && enumerable);
  return {
    body,
    scripts,
    names: new Set(Object.keys(window)),
    variables: Object.fromEntries(variables.map(([name, { value }]) => [name, value])),
  };
}

/** Builds the page anew from its source. Only the large libraries stay, since they cost the most. */
function rebuildPage({ body, scripts, names, variables }) {
  window.jQuery?.fx.stop();
  window.jQuery?.(document.body).empty(); // its widgets take their listeners with them
  for (const name of Object.keys(window)) if (!names.has(name)) delete window[name];
  Object.assign(window, variables);
  document.body = document.importNode(body, true);
  for (const script of scripts) (0, eval)(script);
  window.onload();
}

export async function start({ seed, mode, inPlace }) {
  if (inPlace) rebuildPage((loaded ??= await rememberPage()));
  Math.seedrandom(seed);
  core.setDataMode(mode);
  core.startEpisodeReal();
  clearTimeout(core.EP_TIMER);
  core.clearTimer();
  document.body.removeEventListener("click", core.canvasDrawClick); // onto a canvas out of sight
  while (!WOB_TASK_READY) await new Promise((resolve) => setTimeout(resolve, 50));
  const asked = core.getUtterance();
  return asked.utterance ?? asked;
}

export function report() {
  return { done: WOB_DONE_GLOBAL, reward: WOB_RAW_REWARD_GLOBAL };
}
