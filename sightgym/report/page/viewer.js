// Shows one rollout, a frame at a time. The last frame of a rollout with pictures is its end.
const ROLES = { action: "its action", refused: "refused", undone: "undone later", target: "a right answer" };
const NO_FOLDERS = "This rollout's file is missing. Keep index.html together with the folders “rollouts” and “pictures”: to share the report, send the whole folder.";
const stage = byId("stage");
const picture = stage.firstElementChild;
let loaded; // the rollout on screen: its row and its details

// A page opened from disk may load scripts, though it may not fetch.
function loadScript(src) {
  return new Promise((resolve) => {
    const finish = (found) => () => (script.remove(), resolve(found));
    const script = element("script", { src, onload: finish(true), onerror: finish(false) });
    document.head.append(script);
  });
}

function showInstead(message) {
  byId("absent").textContent = message;
  byId("absent").hidden = !message;
  byId("viewer").hidden = Boolean(message);
  if (message) loaded = undefined;
}

async function openRollout(row) {
  if (row === loaded?.row) return drawFrame();
  const found = await loadScript(`rollouts/${row.number}.js`);
  if (!found && row === chosen()) showInstead(NO_FOLDERS);
}

// Each rollout's script calls this.
function showRollout(number, details) {
  const row = chosen();
  if (number !== row?.number) return;
  loaded = { row, ...details };
  showInstead("");
  const group = groups[row.group];
  byId("viewer").classList.toggle("words-only", !details.frames.some((frame) => frame.picture));
  byId("title").textContent = row.task;
  byId("outcome").textContent = byId("outcome").className = row.outcome;
  byId("reward").textContent = row.reward === null ? "" : `reward ${row.reward.toFixed(2)}`;
  byId("origin").textContent = byId("origin").title = [...new Set([group.run, group.model, row.environment, group.label])].filter(Boolean).join(" · ");
  byId("why").textContent = details.why;
  byId("prompt").replaceChildren(...lines(details.prompt));
  byId("instructions").replaceChildren(...lines(details.instructions));
  byId("instructions").parentElement.hidden = !details.instructions;
  byId("metrics").replaceChildren(...details.metrics.map((pair) => element("tr", {}, ...pair.map((text) => element("td", {}, text)))));
  const kinds = { "-": "missing", "+": "extra" };
  byId("diff").replaceChildren(...details.diff.map((line) => element("div", { className: kinds[line[0]] ?? "" }, line)));
  byId("asked").scrollTop = 0;
  drawFrame();
}

// Text with what was searched for marked in it. A line that is part of a drawing does not wrap.
function lines(text) {
  const words = searchWords();
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  const marked = (line) => (words.length ? line.split(pattern) : [line]).map((part, at) => (at % 2 ? element("mark", {}, part) : part));
  return text.split("\n").map((line) => element("div", { className: /[│├└]|[|`+]--/.test(line) ? "whole" : "" }, ...marked(line || " ")));
}

// Unless the address names a reply, the first one that holds what was searched for.
function position() {
  const { frames } = loaded;
  const said = (frame) => [frame.thoughts, frame.words, frame.written, ...frame.calls.map((call) => call.text)].join("\n").toLowerCase();
  const holdsWords = (frame) => searchWords().some((word) => said(frame).includes(word));
  const wanted = state.reply === "end" ? frames.length : Math.trunc(state.reply) || frames.findIndex(holdsWords) + 1;
  return Math.max(0, Math.min(wanted, frames.length) - 1);
}

function stepTo(at) {
  if (loaded?.row !== chosen() || !loaded) return;
  const within = Math.max(0, Math.min(at, loaded.frames.length - 1));
  update({ rollout: loaded.row.number, reply: loaded.frames[within].is_end ? "end" : within + 1 });
}

function drawFrame() {
  const [{ frames, row, diff }, at] = [loaded, position()];
  const frame = frames[at];
  stage.hidden = !frame.picture;
  byId("diff").hidden = !diff.length;
  if (frame.picture && picture.getAttribute("src") !== frame.picture) {
    stage.children[1].replaceChildren();
    picture.src = frame.picture;
  } else redrawMarks();
  byId("captions").replaceChildren(...frame.marks.filter(isCaption).map(({ role, label }) => element("span", { className: role }, label)));
  drawLegend(frame);

  byId("timeline").hidden = frames.length < 2;
  Object.assign(byId("slider"), { max: frames.length, value: at + 1 });
  Object.assign(byId("jump"), { max: row.replies, value: frame.is_end ? "" : at + 1 });
  byId("replies").textContent = row.replies;
  byId("back").disabled = at === 0;
  byId("forward").disabled = at === frames.length - 1;
  byId("end").ariaPressed = frame.is_end;

  const part = (heading, text, className = "") =>
    text ? [element("h3", {}, heading), element("div", { className: `text ${className}` }, ...lines(text))] : [];
  const calls = frame.calls.length ? [element("h3", {}, "Actions"), element("ol", { className: "calls" }, ...frame.calls.map(callItem))] : [];
  const isLast = at === frames.length - 1;
  const reported = element("details", {}, element("summary", {}, "What the page last reported"), element("div", { className: "text code" }, loaded.observed));
  byId("said").replaceChildren(
    ...calls,
    ...part("Reply", frame.words),
    ...part("Calls as written", frame.written, "code"),
    ...part("Reasoning", frame.thoughts, "quiet"),
    ...part("End", isLast && loaded.ended),
    ...(isLast && loaded.observed ? [reported] : []),
  );
  byId("said").scrollTop = 0;
  byId("said").querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

function drawLegend(frame) {
  const drawn = new Set(frame.marks.map((each) => each.role));
  const swatches = Object.keys(ROLES).filter((role) => drawn.has(role)).map((role) => element("span", { className: `swatch ${role}` }, ROLES[role]));
  const toggle = element("button", { className: "link", onclick: () => (stage.classList.toggle("bare"), name()) });
  const name = () => (toggle.textContent = stage.matches(".bare") ? "Show marks" : "Hide marks");
  name();
  const forPicture = [element("span", {}, frame.shows), ...swatches, ...(drawn.size ? [toggle] : []), element("a", { href: frame.picture, target: "_blank" }, "Full size")];
  const forDiff = [element("span", {}, "The answer against the reference"), element("span", { className: "missing" }, "- missing"), element("span", { className: "extra" }, "+ not wanted")];
  byId("legend").replaceChildren(...(frame.picture ? forPicture : loaded.diff.length ? forDiff : []));
}

const isCaption = (mark) => mark.form === "caption";
const redrawMarks = () => loaded && drawMarks(stage, loaded.frames[position()].marks.filter((mark) => !isCaption(mark)));
picture.onload = () => {
  byId("viewer").classList.toggle("wide-picture", picture.naturalWidth > 1.4 * picture.naturalHeight);
  redrawMarks();
};
picture.onerror = () => showInstead(NO_FOLDERS);
new ResizeObserver(redrawMarks).observe(stage);
byId("back").onclick = () => stepTo(position() - 1);
byId("forward").onclick = () => stepTo(position() + 1);
byId("end").onclick = () => stepTo(Infinity);
byId("slider").oninput = ({ target }) => stepTo(target.value - 1);
byId("jump").onchange = ({ target }) => target.value && stepTo(target.value - 1);
