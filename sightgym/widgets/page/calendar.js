// The month that a date field opens.
import { on } from "./page.js";
import { choose } from "./popups.js";

const TITLE = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });
const WEEKDAYS = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"];

const made = (name, properties) => Object.assign(document.createElement(name), properties);

/** `month` counts from the year 0. */
function draw(field, month) {
  const dayOf = (number) => new Date(Date.UTC(Math.floor(month / 12), month % 12, number));
  const [closed, weekStarts] = [field.dataset.closed.split(" "), Number(field.dataset.weekStarts)];
  const arrow = (id, icon, step) =>
    made("button", {
      id: `${field.id}-${id}`,
      className: `icon-chevron-${icon}`,
      onclick: () => draw(field, month + step),
    });
  const cells = WEEKDAYS.map((_, at) => made("small", { textContent: WEEKDAYS[(at + weekStarts) % 7] }));
  const blanks = (dayOf(1).getUTCDay() + 7 - weekStarts) % 7;
  for (let number = 1 - blanks; number <= 42 - blanks; number++) {
    const day = dayOf(number).toISOString().slice(0, 10);
    const properties = {
      id: `${field.id}-${day}`,
      textContent: number,
      className: day === field.dataset.value ? "chosen" : "",
      disabled: closed.includes(String(number)),
      onclick: ({ target }) => choose(target, day),
    };
    cells.push(dayOf(number).getUTCDate() === number ? made("button", properties) : made("span"));
  }
  const title = made("b", { textContent: TITLE.format(dayOf(1)) });
  const heading = [arrow("earlier", "left", -1), title, arrow("later", "right", 1)];
  field.nextElementSibling.replaceChildren(...heading, ...cells);
}

on("opening", "[data-closed]", (field) => {
  const [year, month] = field.dataset.value.split("-").map(Number);
  draw(field, year * 12 + month - 1);
});
