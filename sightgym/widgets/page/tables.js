// Sorting, filtering and searching a table.
import { all, on } from "./page.js";

on("click", ".head button", (button) => {
  const head = button.parentElement;
  const [rows, column] = [head.nextElementSibling, [...head.children].indexOf(button)];
  const way = button.dataset.sorted === "up" ? "down" : "up";
  for (const each of head.children) delete each.dataset.sorted;
  button.dataset.sorted = way;
  head.dataset.value = `${button.id} ${way}`;
  const keyOf = (row) => {
    const cell = row.children[column];
    return cell.dataset.order ? Number(cell.dataset.order) : cell.lastChild.textContent;
  };
  const sign = way === "up" ? 1 : -1;
  const compare = (one, other) => sign * ((keyOf(one) > keyOf(other)) - (keyOf(one) < keyOf(other)));
  rows.append(...[...rows.children].sort(compare));
  rows.scrollTop = 0;
});

function filter() {
  const sought = document.querySelector("[data-search]")?.value.trim().toLowerCase() ?? "";
  const chosen = all("[data-filters]")
    .map((each) => [each.dataset.filters, each.querySelector("[data-value]").dataset.value])
    .filter(([, value]) => value !== "Any");
  for (const row of all(".rows > .row")) {
    const passes = chosen.every(([column, value]) => row.children[column].textContent === value);
    row.hidden = !passes || !row.textContent.toLowerCase().includes(sought);
  }
}

on("change", "[data-filters]", filter);
on("input", "[data-search]", filter);
