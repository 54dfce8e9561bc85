// The list of rollouts, with its filters, search and order.
const { rows, groups, wordFiles } = JSON.parse(byId("data").textContent);
for (const row of rows) row.run = groups[row.group].run;
const PAGE = 200;
const CHOICES = ["run", "environment", "family", "difficulty", "outcome"];
const PINS = { task: (task) => task, group: (number) => groups[number]?.label }; // filters that only links set
const FILTERS = [...CHOICES, ...Object.keys(PINS)];
const ORDERS = {
  "": ["In saved order", () => 0],
  task: ["By task", ((collator) => (a, b) => collator.compare(a.task, b.task))(new Intl.Collator("en", { numeric: true }))],
  lowest: ["Lowest reward", (a, b) => (a.reward ?? Infinity) - (b.reward ?? Infinity) || 0],
  highest: ["Highest reward", (a, b) => (b.reward ?? -Infinity) - (a.reward ?? -Infinity) || 0],
  longest: ["Most replies", (a, b) => b.replies - a.replies],
};
const SIGNS = { success: "✓", failure: "✗", error: "!" };
const varies = (name) => rows.some((row) => row[name] !== rows[0][name]);
const [severalRuns, severalEnvironments] = ["run", "environment"].map(varies);
let listed = [], listedFor, wordsLoading, wordsLoaded = false;

const chosen = () => listed.find((row) => String(row.number) === state.rollout) ?? listed[0];
const searchWords = () => (state.search ?? "").toLowerCase().split(/\s+/).filter(Boolean);
const passes = (row, names) => names.every((name) => !state[name] || String(row[name]) === state[name]);

// The scripts with the models' text call this. They are large, so they load at the first search.
function addWords(number, words) {
  rows[number].words = words;
}

function matches(row, words) {
  const about = [row.task, row.run, groups[row.group].model, row.environment, row.why].join(" ").toLowerCase();
  return words.every((word) => about.includes(word) || row.words?.includes(word));
}

const narrow = (changes) => update({ ...changes, rollout: chosen()?.number });
const selects = [...CHOICES, "sort"].map((name) =>
  element("select", { name, ariaLabel: name, onchange: ({ target }) => narrow({ [name]: target.value }) }));
const pins = Object.keys(PINS).map((name) => element("button", { name, className: "set", onclick: () => narrow({ [name]: "" }) }));
byId("filters").append(...selects, ...pins);
byId("search").oninput = ({ target }) => update({ search: target.value, rollout: "", reply: "" });
byId("clear").onclick = () => narrow(Object.fromEntries([...FILTERS, "search"].map((name) => [name, ""])));
byId("more").onclick = () => extendList(byId("list").children.length + PAGE);

function drawFilters() {
  for (const select of selects) {
    const { name } = select;
    if (name === "sort") select.replaceChildren(...Object.entries(ORDERS).map(([value, [label]]) => new Option(label, value)));
    else {
      // A list offers what the filters before it leave, so families are those of the chosen environment.
      const left = rows.filter((row) => passes(row, CHOICES.slice(0, Math.min(2, CHOICES.indexOf(name)))));
      const values = [...new Set([...left.map((row) => row[name]), state[name]])].filter(Boolean);
      if (name !== "difficulty") values.sort();
      select.replaceChildren(new Option(`Any ${name}`, ""), ...values.map((value) => new Option(value, value)));
      select.hidden = !varies(name) && (state[name] ?? rows[0][name]) === rows[0][name];
      select.className = state[name] ? "set" : "";
    }
    select.value = state[name] ?? "";
  }
  for (const pin of pins) {
    pin.hidden = !state[pin.name];
    pin.textContent = `× Only ${PINS[pin.name](state[pin.name])}`;
  }
  byId("search").value = state.search ?? "";
  byId("clear").hidden = ![...FILTERS, "search"].some((name) => state[name]);
}

function origin(row) {
  const environment = severalEnvironments && row.environment !== row.run && row.environment;
  const replies = counted(row.replies, "reply", "replies").replace(" ", "\u00a0");
  return [severalRuns && row.run, environment, replies].filter(Boolean).join(" · ");
}

function extendList(length) {
  const line = (row) =>
    element("div", { id: `row-${row.number}`, role: "option", onclick: () => choose(row) },
      element("b", { className: row.outcome, title: row.outcome, ariaLabel: row.outcome }, SIGNS[row.outcome]),
      element("span", { className: "task" }, ...row.task.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")])),
      element("b", {}, row.reward?.toFixed(2) ?? ""),
      element("small", {}, origin(row)),
      ...(row.why ? [element("small", { className: "why" }, row.why)] : []));
  byId("list").append(...listed.slice(byId("list").children.length, length).map(line));
  byId("more").hidden = byId("list").children.length === listed.length;
}

function choose(row) {
  if (row && row !== chosen()) update({ rollout: row.number, reply: "" });
}

function drawRollouts() {
  const words = searchWords();
  if (words.length) {
    wordsLoading ??= Promise.all(wordFiles.map(loadScript)).then(() => ((wordsLoaded = true), draw()));
  }
  const wanted = JSON.stringify([wordsLoaded, ...[...FILTERS, "search", "sort"].map((name) => state[name])]);
  if (wanted !== listedFor) {
    listedFor = wanted;
    const order = Object.hasOwn(ORDERS, state.sort) ? state.sort : "";
    listed = rows.filter((row) => passes(row, FILTERS) && (!words.length || matches(row, words))).sort(ORDERS[order][1]);
    drawFilters();
    byId("list").replaceChildren();
    byId("count").textContent = `${listed.length.toLocaleString("en")} of ${counted(rows.length, "rollout")}`;
  }
  const row = chosen();
  extendList(Math.max(PAGE, listed.indexOf(row) + 20));
  if (!row) return showInstead(words.length && !wordsLoaded ? "Searching…" : "No rollout matches.");
  const [before, now] = [byId("list").querySelector("[aria-selected]"), byId(`row-${row.number}`)];
  if (before !== now) {
    before?.removeAttribute("aria-selected");
    now.ariaSelected = true;
    byId("list").setAttribute("aria-activedescendant", now.id);
    now.scrollIntoView({ block: "nearest" });
  }
  openRollout(row);
}
