// Everything that a model or a user wrote reaches the page as text, never as markup.
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("rows").textContent);
const PAGE = 200;
const COLUMNS = ["task", "outcome", "reward", "turns", "why"];
let listed = rows;
let shown = PAGE;
let order = { column: "number", sign: 1 };
let chosen, frames = [], position = 0;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const filters = ["run", "family", "difficulty", "outcome"].map((name) => {
  const values = [...new Set(rows.map((row) => row[name]))].sort();
  const options = [new Option(`Any ${name}`, ""), ...values.map((value) => new Option(value))];
  return element("select", { name, ariaLabel: name, onchange: refilter }, ...options);
});
byId("filters").append(...filters);
byId("search").oninput = refilter;
byId("more").onclick = () => ((shown += PAGE), drawList());

const headings = COLUMNS.map((column) => element("th", { onclick: () => sortBy(column) }, column));
byId("list").tHead.rows[0].append(...headings);

function sortBy(column) {
  order = { column, sign: order.column === column ? -order.sign : 1 };
  const direction = order.sign > 0 ? "ascending" : "descending";
  headings.forEach((heading, at) => (heading.ariaSort = COLUMNS[at] === column ? direction : null));
  refilter();
}

function refilter() {
  const words = byId("search").value.toLowerCase();
  const key = (row) => row[order.column] ?? -1;
  listed = rows
    .filter((row) => filters.every((filter) => !filter.value || row[filter.name] === filter.value))
    .filter((row) => `${row.task} ${row.why}`.toLowerCase().includes(words))
    .sort((a, b) => order.sign * ((key(a) > key(b)) - (key(a) < key(b))));
  shown = PAGE;
  if (listed.length && !listed.includes(chosen)) choose(listed[0]);
  drawList();
}

function drawList() {
  const cell = (row, column) =>
    element("td", { className: column === "outcome" ? row.outcome : "" },
      column === "reward" ? (row.reward?.toFixed(2) ?? "") : row[column]);
  const line = (row) =>
    element("tr", { className: row === chosen ? "chosen" : "", onclick: () => (choose(row), drawList()) },
      ...COLUMNS.map((column) => cell(row, column)));
  byId("list").tBodies[0].replaceChildren(...listed.slice(0, shown).map(line));
  byId("count").textContent = `${listed.length} of ${rows.length}`;
  byId("more").hidden = shown >= listed.length;
}

function choose(row) {
  chosen = row;
  const script = element("script", { src: `rollouts/${row.number}.js`, onload: () => script.remove() });
  document.head.append(script);
}

function showRollout(number, details) {
  if (number !== chosen.number) return;
  byId("title").textContent = chosen.task;
  byId("why").className = chosen.outcome;
  byId("why").textContent = `${chosen.outcome} (ended: ${details.ended ?? "never began"}) ${details.why}`;
  byId("prompt").textContent = details.prompt;
  byId("metrics").textContent = Object.entries(details.metrics)
    .map(([name, value]) => `${name} ${+Number(value).toFixed(3)}`).join(", ");
  const kinds = { "-": "missing", "+": "extra" };
  const legend = details.diff.length ? ["- only in the reference, + only in the answer\n\n"] : [];
  byId("diff").replaceChildren(...legend,
    ...details.diff.map((line) => element("div", { className: kinds[line[0]] ?? "" }, line)));
  frames = details.frames;
  byId("strip").replaceChildren(...frames.flatMap((frame, at) =>
    frame.picture ? element("img", { loading: "lazy", src: frame.picture, alt: `Reply ${at + 1}`, onclick: () => step(at) }) : []));
  step(0);
}

function drawMark({ role, form, points, radius }) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", form === "ring" ? "circle" : "polyline");
  const attributes = form === "ring"
    ? { cx: points[0][0], cy: points[0][1], r: radius }
    : { points: points.join(" "), "marker-end": form === "arrow" ? `url(#${role}-tip)` : "none" };
  for (const [name, value] of Object.entries({ ...attributes, class: role })) node.setAttribute(name, value);
  return node;
}

const [picture, overlay] = byId("stage").children;
picture.onload = () => overlay.setAttribute("viewBox", `0 0 ${picture.naturalWidth} ${picture.naturalHeight}`);

function step(to) {
  position = Math.max(0, Math.min(to, frames.length - 1));
  const frame = frames[position] ?? { thoughts: "", words: "", results: [], marks: [] };
  byId("position").textContent = frames.length ? `Reply ${position + 1} of ${frames.length}.` : "No reply.";
  byId("stage").hidden = byId("legend").hidden = !frame.picture;
  if (frame.picture) picture.src = frame.picture;
  overlay.replaceChildren(...frame.marks.map(drawMark));
  byId("thoughts").textContent = frame.thoughts;
  byId("words").textContent = frame.words;
  byId("results").textContent = frame.results.join("\n");
  [...byId("strip").children].forEach((thumbnail, at) => {
    thumbnail.className = at === position ? "chosen" : "";
    if (at === position) byId("strip").scrollLeft = thumbnail.offsetLeft - byId("strip").offsetLeft - 120;
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.altKey || event.metaKey) return;
  const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (along) step(position + along);
  const at = listed.indexOf(chosen) + down;
  if (listed[at]) {
    shown = Math.max(shown, at + 1);
    choose(listed[at]);
    drawList();
    document.querySelector("#list .chosen").scrollIntoView({ block: "nearest" });
  }
  if (along || down) event.preventDefault();
});

refilter();
