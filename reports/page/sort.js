// A click on a heading sorts by its column: up, down, then as it was.
const collator = new Intl.Collator("en", { numeric: true });
const keyOf = (cell) => ({ text: cell.textContent, number: parseFloat(cell.dataset.value ?? cell.textContent) });
const rank = (key) => (!isNaN(key.number) ? 0 : key.text ? 1 : 2); // figures, words, blanks

for (const table of document.querySelectorAll("table")) {
  const body = table.tBodies[0], rows = [...body.rows], headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    if (!heading.textContent || rows.length < 2) return;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const next = { none: "ascending", ascending: "descending" }[heading.getAttribute("aria-sort") ?? "none"];
      for (const other of headings) other.removeAttribute("aria-sort");
      const keyed = rows.map((row) => ({ row, ...keyOf(row.cells[column]) }));
      if (next) {
        heading.setAttribute("aria-sort", next);
        const sign = next === "ascending" ? 1 : -1;
        keyed.sort((a, b) => rank(a) - rank(b) || sign * (a.number - b.number || collator.compare(a.text, b.text)));
      }
      body.replaceChildren();
      for (const { row } of keyed) body.append(row);
    });
  });
}
