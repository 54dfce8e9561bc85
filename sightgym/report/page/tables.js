// A heading's button sorts its table: by each cell's data-value, or else by its text.
for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = (...lines) => {
      const [one, other] = lines.map((line) => line.cells[heading.cellIndex]);
      const [first, second] = [one.dataset.value, other.dataset.value];
      if (first === undefined) return sign * one.textContent.localeCompare(other.textContent, "en", { numeric: true });
      return !first - !second || sign * (first - second); // cells with no figure go last
    };
    body.append(...[...body.rows].sort(compare));
  };
}
