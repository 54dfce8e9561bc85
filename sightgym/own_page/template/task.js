// sightgym runs this in the page once it has loaded. Math.random is seeded by the task.
const GOODS = `apples basil beans bread butter carrots cheese coffee eggs flour garlic honey lemons
  milk noodles oats olives onions pears pepper rice salt sugar tea`.split(/\s+/);
let wanted;

const shuffled = (items) =>
  items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

// Sets the app up, and returns the prompt.
export function start({ family, difficulty }) {
  stock(shuffled(GOODS));
  wanted = shuffled(GOODS).slice(0, { easy: 1, medium: 2, hard: 4, expert: 8 }[difficulty]);
  return `Add one of each to the basket, and nothing else: ${wanted.join(", ")}.`;
}

// Runs after every action. A wrong item ends the episode, so clicking everything earns nothing.
export function check() {
  const spoiled = basket.some((name, at) => !wanted.includes(name) || basket.indexOf(name) < at);
  const success = !spoiled && basket.length === wanted.length;
  return {
    success,
    closeness: spoiled ? 0 : basket.length / wanted.length,
    why: `the basket holds: ${basket.join(", ") || "nothing"}`,
    done: success || spoiled,
  };
}

// Optional: the next call, for `sightgym audit` and `sightgym export`.
export function solve() {
  const name = wanted.find((each) => !basket.includes(each));
  const heading = [...document.querySelectorAll("h2")].find((each) => each.textContent === name);
  if (!heading) return { tool: "done" };
  const { x, y, width, height } = heading.nextSibling.getBoundingClientRect();
  return { tool: "click", x: x + width / 2, y: y + height / 2 };
}
