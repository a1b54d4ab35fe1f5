// Sorting, searching and filters for tables. Without this script they stand in their first order.
(() => {
  "use strict";
  const collator = new Intl.Collator("en", { numeric: true });
  const count = (n) => n.toLocaleString("en");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isBlank = (text) => text === "" || text === "–";

  // plain drops case and accents, so that "rehor" finds "Řehoř".
  const plain = (text) => (/[^\0-~]/.test(text) ? text.normalize("NFD").replace(/\p{M}/gu, "") : text).toLowerCase();

  // A table of over mostAtOnce rows shows a batch at a time, since laying them out is what takes long.
  const mostAtOnce = 200, batch = 50;

  // A row has an element, a key to sort by in each column, and its names: the id if that is not the name, the name, and its
  // other words. A key is a number, a text, or null if the cell is undefined.
  class WrittenRow {
    constructor(element) { this.element = element; }

    key(column) {
      const cell = this.element.cells[column];
      if (cell.dataset.v) return Number(cell.dataset.v);
      const text = cell.textContent.trim();
      return isBlank(text) ? null : text;
    }

    names() {
      const cells = Array.from(this.element.cells).filter((cell, column) => column === 0 || cell.matches(".t"));
      return [this.element.dataset.alias ?? "", ...cells.map((cell) => cell.firstChild?.textContent ?? ""), ...cells.map((cell) => cell.querySelector("small")?.textContent ?? "")];
    }
  }

  // A packed row is a line of the reserve, as report/internal/page/reserve.go writes it.
  class PackedRow {
    constructor(line, textColumns) { this.line = line; this.textColumns = textColumns; }

    // text is a cell without its class and aside. Column -1 is the alias.
    text(column) {
      const { line } = this;
      let start = 0;
      for (let i = -1; i < column; i++) start = line.indexOf("\t", start) + 1;
      let end = start;
      while (end < line.length && line[end] !== "\t" && line[end] !== "\f") end++;
      return line.slice(start, end);
    }

    key(column) {
      const text = this.text(column);
      if (isBlank(text)) return null;
      return this.textColumns.includes(column) ? text : numberIn(text);
    }

    names() { return [this.text(-1), ...this.textColumns.map((column) => this.text(column))]; }

    get element() {
      this.made ??= this.line.split("\t").slice(1).reduce((row, packed, column) => {
        const [textContent, className = "", aside] = packed.split("\f"), key = this.key(column);
        const cell = Object.assign(row.insertCell(), { textContent, className });
        if (aside) cell.append(" ", make("small", { textContent: aside }));
        if (typeof key === "number") cell.dataset.v = key;
        return row;
      }, make("tr"));
      return this.made;
    }
  }

  // numberIn reads a figure back from the way it is written, such as "1.5 min" or ">99%".
  const numbers = new Map([["<1%", 0.0025], [">99%", 0.9975], ["<0.1 s", 0.025]]);
  const units = { "%": 0.01, min: 60, h: 3600, d: 86400 };
  function numberIn(text) {
    if (!numbers.has(text)) numbers.set(text, (units[text.match(/%|min|h|d|$/)[0]] ?? 1) * parseFloat(text.replace("−", "-").replaceAll(",", "")));
    return numbers.get(text);
  }

  // rowsOf puts the written rows into the gaps that the reserve leaves for them.
  function rowsOf(table, reserve) {
    const written = Array.from(table.tBodies[0].rows, (element) => new WrittenRow(element));
    if (!reserve) return written;
    const textColumns = Array.from(table.querySelectorAll("th.t"), (heading) => heading.cellIndex);
    let next = 0;
    return reserve.content.textContent.split("\n").slice(1).map((line) => (line ? new PackedRow(line, textColumns) : written[next++]));
  }

  function compareKeys(a, b, direction) {
    if (a === b) return 0;
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
  }

  // least returns the first n items in an order, without the cost of sorting the rest.
  function least(items, n, compare) {
    let best = [], bar = null;
    for (const item of items) {
      if (bar && compare(item, bar) >= 0) continue;
      if (best.push(item) === 2 * n) {
        best = best.sort(compare).slice(0, n);
        bar = best[n - 1];
      }
    }
    return best.sort(compare).slice(0, n);
  }

  // inOrder returns the first n rows in the order that the headings ask for, led by those with the highest `exact`.
  function inOrder(table, rows, n) {
    const heading = table.querySelector("[aria-sort]");
    const direction = heading?.ariaSort === "descending" ? -1 : 1, column = heading?.cellIndex;
    for (const row of rows) row.sortKey = heading ? row.key(column) : null;
    return least(rows, n, (a, b) => (b.exact - a.exact) || compareKeys(a.sortKey, b.sortKey, direction));
  }

  const wordsOf = (row) => (row.words ??= plain(`${row.names().join("\t")}\t`));

  // readAhead finds the rows' words while the reader looks at the page, a few at a time, so that the first search need not.
  function readAhead(rows, from = 0) {
    const next = from + 2000;
    rows.slice(from, next).forEach(wordsOf);
    if (next < rows.length) setTimeout(readAhead, 0, rows, next);
  }

  // matching keeps the rows that have every word, and notes whether the query is a row's very id, or else its name.
  function matching(rows, query) {
    const wanted = plain(query.trim()), words = wanted.split(/\s+/), asId = `${wanted}\t`, asName = `\t${asId}`;
    return rows.filter((row) => {
      row.exact = 0;
      if (!wanted) return true;
      const own = wordsOf(row);
      if (!words.every((word) => own.includes(word))) return false;
      if (own.startsWith(asId) || own.startsWith(asName)) row.exact = 2;
      else if (own.startsWith(asName, own.indexOf("\t"))) row.exact = 1;
      return true;
    });
  }

  function addSorting(table, redraw) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = make("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => {
        const order = heading.ariaSort === "ascending" ? "descending" : "ascending";
        for (const other of heading.parentNode.cells) other.ariaSort = other === heading ? order : null;
        redraw();
      });
      heading.append(button);
    }
  }

  // menuOf makes a filter, as report/internal/page/filters.go describes it. narrow keeps those of some rows that it lets through.
  function menuOf({ name, alphabetical, choices }, all) {
    if (alphabetical) choices.sort((a, b) => collator.compare(a.label, b.label));
    const menu = make("select", { ariaLabel: `Filter by ${name}` });
    menu.append(new Option(`By ${name}`, ""), ...choices.map(({ label }) => new Option(label, label)));
    function narrow(rows) {
      if (!menu.selectedIndex) return rows;
      let place = 0;
      const chosen = new Set(choices[menu.selectedIndex - 1].steps.map((step) => all[place += step]));
      return rows.filter((row) => chosen.has(row));
    }
    return { menu, narrow };
  }

  function makeSortable(table) {
    const rows = matching(rowsOf(table), "");
    addSorting(table, () => {
      table.tBodies[0].replaceChildren(...inOrder(table, rows, rows.length).map((row) => row.element));
      table.parentNode.scrollTop = 0;
    });
  }

  function makeSearchable(table, panel) {
    const body = table.tBodies[0], scroller = table.parentNode, noun = panel.dataset.search, written = body.rows.length;
    const all = rowsOf(table, panel.querySelector("template"));
    const filters = JSON.parse(panel.dataset.filters ?? "[]").map((filter) => menuOf(filter, all));
    const input = make("input", { type: "search", placeholder: "Find a name or id", ariaLabel: `Search ${noun}` });
    const box = make("div", { className: "search" }), status = make("output"), more = make("button", { className: "more-rows" });
    let found;

    // extend shows the first n rows found, leaving those that are there already.
    function extend(n) {
      body.append(...inOrder(table, found, n).slice(body.rows.length).map((row) => row.element));
      const left = found.length - body.rows.length, part = found.length < all.length ? `${count(found.length)} of ` : "";
      status.value = `${part}${count(all.length)} ${noun}${left ? `, the first ${count(body.rows.length)} shown` : ""}; headings sort`;
      Object.assign(more, { hidden: !left, textContent: `Show ${count(Math.min(left, batch))} more` });
    }

    function redraw() {
      found = matching(filters.reduce((rows, { narrow }) => narrow(rows), all), input.value);
      body.replaceChildren();
      extend(found.length > mostAtOnce ? batch : mostAtOnce);
      if (box.isConnected) scroller.scrollTop = 0;
    }

    // seek shows the row with an anchor, which report/internal/page/anchor.go makes from the id.
    function seek({ detail: anchor }) {
      const idOf = (row) => row.names().find(Boolean) ?? "";
      const id = new URLSearchParams(anchor.replace("-", "=")).get("task");
      const row = all.find((row) => (row instanceof WrittenRow ? row.element.id === anchor : (row.text(-1) || row.text(0)) === id));
      if (!row) return;
      row.element.id = anchor;
      for (const { menu } of filters) menu.value = "";
      input.value = idOf(row);
      redraw();
    }

    const showMore = () => more.hidden || extend(body.rows.length + batch);
    addSorting(table, redraw);
    box.addEventListener("input", redraw, { capture: true });
    more.addEventListener("click", showMore);
    scroller.addEventListener("scroll", () => scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight && scroller.scrollTop > 0 && showMore());
    addEventListener("seek", seek);
    addEventListener("beforeprint", () => extend(written));
    redraw();
    setTimeout(readAhead, 0, all);
    box.append(input, ...filters.map(({ menu }) => menu), status);
    panel.prepend(box);
    scroller.after(more);
  }

  for (const table of document.querySelectorAll("table.sortable")) {
    const panel = table.closest("[data-search]");
    if (panel) makeSearchable(table, panel);
    else makeSortable(table);
  }
})();
