// Shows the values of a chart's lines on hover, touch and focus, as report/internal/chart/readout.go lists them.
(() => {
  "use strict";
  const make = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };
  const box = make("div", "readout"), hair = make("div", "hair");
  box.ariaLive = "polite";
  document.body.append(hair, box);

  const dayOf = (days) => new Date(days * 864e5).toUTCString().replace(/^\w+, 0?| 00:.*/g, "");
  const parsed = new WeakMap();

  function valuesOf(chart) {
    if (!parsed.has(chart)) {
      const { steps, span: [from, to], labels, series } = JSON.parse(chart.dataset.values);
      let at = 0;
      const places = steps.map((step) => at += step);
      parsed.set(chart, {
        shares: places.map((place) => (place - from) / (to - from)),
        label: (i) => labels?.[i] ?? dayOf(places[i]),
        series: series.map((line) => ({ ...line, values: line.values.split("|"), counts: line.counts?.split("|") })),
      });
    }
    return parsed.get(chart);
  }

  let shown = null;

  function hide() {
    shown = null;
    box.replaceChildren();
    hair.hidden = true;
  }

  // say puts the box beside a point of the window, and within the chart if there is room.
  function say(chart, x, y, ...lines) {
    const gap = 10, room = chart.getBoundingClientRect().right;
    box.replaceChildren(...lines);
    const left = x + gap + box.offsetWidth < room ? x + gap : Math.max(x - gap - box.offsetWidth, 0);
    box.style.translate = `${left + scrollX}px ${y + scrollY}px`;
  }

  function show(chart, place) {
    if (shown?.chart === chart && shown.place === place) return;
    shown = { chart, place };
    const { shares, label, series } = valuesOf(chart), whole = chart.getBoundingClientRect(), area = chart.firstElementChild;
    const x = whole.left + shares[place] * whole.width, y = whole.top + area.y.baseVal.value;
    const lines = series.filter(({ values }) => values[place]).map(({ name, ink, values, counts }) =>
      make("p", "", make("i", ink), name ? `${name}: ` : "", make("b", "", values[place]), counts?.[place] ? ` (n = ${counts[place]})` : ""));
    say(chart, x, y, make("b", "", label(place)), ...lines);
    hair.hidden = false;
    Object.assign(hair.style, { translate: `${x + scrollX}px ${y + scrollY}px`, height: `${area.height.baseVal.value}px` });
  }

  function point({ target, clientX, clientY, pointerType }) {
    const chart = target.closest?.(".chart"), tip = target.querySelector?.(":scope > title");
    if (chart && tip) {
      hide();
      if (pointerType !== "mouse") say(chart, clientX, clientY, tip.textContent); // a mouse gets the browser's own tooltip
    } else if (chart?.dataset.values) {
      const { left, width } = chart.getBoundingClientRect();
      const distances = valuesOf(chart).shares.map((share) => Math.abs(left + share * width - clientX));
      show(chart, distances.indexOf(Math.min(...distances)));
    } else if (box.firstChild) {
      hide();
    }
  }

  function step(event) {
    const chart = event.target, last = valuesOf(chart).shares.length - 1, place = shown?.chart === chart ? shown.place : last;
    const next = { ArrowLeft: Math.max(place - 1, 0), ArrowRight: Math.min(place + 1, last), Home: 0, End: last }[event.key];
    if (event.key === "Escape") hide();
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(chart, next);
  }

  hide();
  addEventListener("pointerdown", point);
  addEventListener("pointermove", point);
  addEventListener("resize", hide);
  addEventListener("focusin", ({ target }) => {
    if (target.dataset?.values && shown?.chart !== target) show(target, valuesOf(target).shares.length - 1);
  });
  addEventListener("focusout", ({ target }) => shown?.chart === target && hide());
  for (const chart of document.querySelectorAll(".chart[data-values]")) {
    chart.tabIndex = 0;
    chart.setAttribute("aria-description", "The left and right arrow keys read its values.");
    chart.addEventListener("keydown", step);
  }
})();
