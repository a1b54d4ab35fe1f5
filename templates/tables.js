// Sorting and searching for tables. Without this script they stand in their first order.
(() => {
  "use strict";
  const collator = new Intl.Collator("en", { numeric: true });
  const count = (n) => n.toLocaleString("en");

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

  // inOrder puts the items in the order that the table's headings ask for.
  function inOrder(table, items, keyOf) {
    const heading = table.querySelector("[aria-sort]");
    if (!heading) return items;
    const direction = heading.ariaSort === "ascending" ? 1 : -1, column = heading.cellIndex;
    const keyed = items.map((item) => ({ item, key: keyOf(item, column) }));
    return keyed.sort((a, b) => compare(a.key, b.key, direction)).map(({ item }) => item);
  }

  function sortRows(table) {
    const body = table.tBodies[0];
    body.replaceChildren(...inOrder(table, Array.from(body.rows), (row, column) => sortKey(row.cells[column])));
  }

  function addSorting(table) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => {
        const order = heading.ariaSort === "ascending" ? "descending" : "ascending";
        for (const other of heading.parentNode.cells) other.ariaSort = other === heading ? order : null;
        table.dispatchEvent(new Event("reorder"));
        sortRows(table);
        table.parentNode.scrollTop = 0;
      });
      heading.append(button);
    }
  }

  // plain drops case and accents, so that "rehor" finds "Řehoř".
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  // The reserve holds the rows that a long table leaves out, as report/internal/page/reserve.go packs them.
  const mostFromReserve = 200;

  function unpack(line) {
    const [alias, ...cells] = line.split("\t");
    const names = cells.filter((cell) => cell.includes("\ft")).map((cell) => cell.split("\f")[0]);
    return { cells, text: plain([alias, ...names].join(" ")) };
  }

  // packedKey is the sortKey of a packed cell, whose number is known only as it is written.
  function packedKey(cell) {
    const [text, style] = cell.split("\f");
    if (text === "" || text === "–") return null;
    if (style?.startsWith("t")) return text;
    const unit = { "%": 0.01, min: 60, h: 3600 }[text.match(/%|min|h|$/)[0]] ?? 1;
    return unit * parseFloat(text.replace("−", "-").replace(/[,<>]/g, ""));
  }

  function rowOf({ cells }) {
    const row = document.createElement("tr");
    for (const packed of cells) {
      const [textContent, className = "", aside] = packed.split("\f"), key = packedKey(packed);
      const cell = Object.assign(row.insertCell(), { textContent, className });
      if (aside) cell.append(" ", Object.assign(document.createElement("small"), { textContent: aside }));
      if (typeof key === "number") cell.dataset.v = key;
    }
    return row;
  }

  function addSearch(panel) {
    const table = panel.querySelector("table"), packed = panel.querySelector("template");
    const rows = Array.from(table.tBodies[0].rows), noun = panel.dataset.search;
    const all = count(rows.length + Number(packed?.dataset.rows ?? 0));
    const [box, input, status] = ["div", "input", "output"].map((tag) => document.createElement(tag));
    let texts, reserve, added = [];

    function filter() {
      texts ??= rows.map((row) => plain([row.dataset.alias, ...Array.from(row.querySelectorAll(".t"), (cell) => cell.textContent)].join(" ")));
      reserve ??= packed?.content.textContent.split("\n").slice(1).map(unpack) ?? [];
      const words = plain(input.value).split(/\s+/).filter(Boolean);
      const matches = (text) => words.every((word) => text.includes(word));
      rows.forEach((row, i) => { row.hidden = !matches(texts[i]); });
      const wanted = words.length || table.querySelector("[aria-sort]") ? reserve.filter(({ text }) => matches(text)) : [];
      added.forEach((row) => row.remove());
      added = inOrder(table, wanted, ({ cells }, column) => packedKey(cells[column])).slice(0, mostFromReserve).map(rowOf);
      table.tBodies[0].append(...added);
      const found = rows.filter((row) => !row.hidden).length;
      const cut = added.length < wanted.length ? `, ${count(found + added.length)} shown` : "";
      status.value = words.length ? `${count(found + wanted.length)} of ${all} ${noun}${cut}` : `${all} ${noun}${cut}; headings sort`;
    }

    table.addEventListener("reorder", filter);
    input.addEventListener("input", () => {
      filter();
      if (added.length) sortRows(table);
    });
    Object.assign(input, { type: "search", placeholder: "Find a name or id", ariaLabel: `Search ${noun}` });
    status.value = `${all} ${noun}; headings sort`;
    box.className = "search";
    box.append(input, status);
    panel.prepend(box);
  }

  document.querySelectorAll("table.sortable").forEach(addSorting);
  document.querySelectorAll("[data-search]:has(table.sortable)").forEach(addSearch);
})();
