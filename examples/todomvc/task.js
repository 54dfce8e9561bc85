// For TodoMVC's apps, such as examples/vue and examples/react in the npm package todomvc.
const CHORES = ["Buy milk", "Call the bank", "Water the plants", "Book a table", "Fix the bike"];
let title;

const items = () =>
  [...document.querySelectorAll("#todo-list li")].map((item) => ({
    text: item.querySelector("label").textContent,
    box: item.querySelector(".toggle"),
  }));

function click(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { tool: "click", x: x + width / 2, y: y + height / 2 };
}

export function start() {
  title = CHORES[Math.floor(Math.random() * CHORES.length)];
  return `Add "${title}" to the list, and then tick it off.`;
}

export function check() {
  const [item, ...others] = items();
  const added = item?.text === title && !others.length;
  const success = added && item.box.checked;
  return { success, closeness: added ? 0.5 : 0, done: success };
}

export function solve() {
  const [[item], field] = [items(), document.querySelector("#new-todo")];
  if (item) return click(item.box);
  return document.activeElement === field ? { tool: "type", text: `${title}\n` } : click(field);
}
