// Starts a MiniWoB++ page as the package's Selenium environment does, without its time limit.
const OUTSIDE_THE_TASK = new CSSStyleSheet();
OUTSIDE_THE_TASK.replaceSync(`
  html { scrollbar-width: none; overflow-x: hidden }
  #reward-display, #click-canvas, #sync-task-cover, #query-wrap { display: none !important }
`);
document.adoptedStyleSheets.push(OUTSIDE_THE_TASK);

export async function start({ seed, mode }) {
  Math.seedrandom(seed);
  core.setDataMode(mode);
  core.startEpisodeReal();
  clearTimeout(core.EP_TIMER);
  core.clearTimer();
  while (!WOB_TASK_READY) await new Promise((resolve) => setTimeout(resolve, 50));
  const asked = core.getUtterance();
  return asked.utterance ?? asked;
}

export function report() {
  return { done: WOB_DONE_GLOBAL, reward: WOB_RAW_REWARD_GLOBAL };
}
