// Ranges of cells, the edges of panels, and items that can be moved.
import { all, latest, on } from "./page.js";

const NARROWEST_PANE = 40;

on("dragstart", "body", (_, event) => event.preventDefault());
on("pointermove", "html", (_, event) => event.buttons && latest.drag?.move?.(event));
on("pointerup", "html", (_, event) => {
  latest.drag?.drop?.(event);
  latest.drag = undefined;
});

on("pointerdown", ".cells > [id]", (cell, { shiftKey }) => {
  const sheet = cell.parentElement;
  if (!shiftKey || !sheet.dataset.anchor) sheet.dataset.anchor = cell.id;
  const extend = ({ target }) => target.matches(".cells > [id]") && selectRange(sheet, target.id);
  selectRange(sheet, cell.id);
  latest.drag = { move: extend };
});

function selectRange(sheet, corner) {
  const corners = [sheet.dataset.anchor, corner];
  const [left, right] = corners.map((id) => id[0]).sort();
  const [top, bottom] = corners.map((id) => Number(id.slice(1))).sort((one, other) => one - other);
  sheet.dataset.value = `${left}${top}:${right}${bottom}`;
  for (const cell of all("[id]", sheet)) {
    const [column, row] = [cell.id[0], Number(cell.id.slice(1))];
    cell.classList.toggle("chosen", left <= column && column <= right && top <= row && row <= bottom);
  }
}

on("pointerdown", ".divider", (divider, { x: startX }) => {
  const desk = divider.parentElement;
  const at = all(".divider", desk).indexOf(divider);
  const [before, after] = all(".pane", desk).slice(at);
  const [left, right] = [before.offsetLeft, after.offsetLeft + after.offsetWidth];
  const move = ({ x }) => {
    if (x === startX) return;
    const wanted = Math.round(x - desk.getBoundingClientRect().x);
    const edge = Math.max(left + NARROWEST_PANE, Math.min(right - NARROWEST_PANE, wanted));
    divider.dataset.value = edge;
    divider.style.left = after.style.left = `${edge}px`;
    before.style.width = `${edge - left}px`;
    after.style.width = `${right - edge}px`;
  };
  latest.drag = { move };
});

on("pointerdown", ".movable", (item) => {
  const drop = ({ x, y }) => {
    const lane = document.elementFromPoint(x, y)?.closest(".lane")?.querySelector(".items");
    const isBelow = (other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== item && y < top + height / 2;
    };
    lane?.insertBefore(item, [...lane.children].find(isBelow) ?? null);
  };
  latest.drag = { drop };
});
