// Sorting and searching for tables. Without this script they are complete, in their first order.
(() => {
  "use strict";
  const collator = new Intl.Collator("en", { numeric: true });

  // sortKey is a cell's number, else its text, or null if it is undefined.
  function sortKey(cell) {
    if (cell.dataset.v) return Number(cell.dataset.v);
    const text = cell.textContent.trim();
    return text === "" || text === "–" ? null : text;
  }

  function compare(a, b, direction) {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
  }

  function sortBy(table, heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const body = table.tBodies[0];
    const keyed = Array.from(body.rows, (row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
    keyed.sort((a, b) => compare(a.key, b.key, direction));
    body.replaceChildren(...keyed.map(({ row }) => row));
  }

  for (const table of document.querySelectorAll("table.sortable")) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }

  // plain drops case and accents, so that "rehor" finds "Řehoř".
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const count = (n) => n.toLocaleString("en");

  function addSearch(panel) {
    const rows = Array.from(panel.querySelectorAll("tbody tr"));
    const noun = panel.dataset.search;
    const [box, input, status] = ["div", "input", "output"].map((tag) => document.createElement(tag));
    Object.assign(input, { type: "search", placeholder: `Search ${noun}`, ariaLabel: `Search ${noun}` });
    const rest = `${count(rows.length)} ${noun}; headings sort`;
    let texts;
    input.addEventListener("input", () => {
      texts ??= rows.map((row) => plain(Array.from(row.querySelectorAll(".t"), (cell) => cell.textContent).join(" ") || row.textContent));
      const words = plain(input.value).split(/\s+/).filter(Boolean);
      rows.forEach((row, i) => { row.hidden = !words.every((word) => texts[i].includes(word)); });
      status.value = words.length ? `${count(rows.filter((row) => !row.hidden).length)} of ${count(rows.length)} ${noun}` : rest;
    });
    status.value = rest;
    box.className = "search";
    box.append(input, status);
    panel.prepend(box);
  }

  document.querySelectorAll("[data-search]").forEach(addSearch);
})();
