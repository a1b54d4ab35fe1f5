// Makes links land in view and Back return, keeps the address at the open task, and marks the section being read.
(() => {
  "use strict";

  // unfold opens what holds the target of a link, and returns it. A row that its table is not showing is asked for.
  function unfold(hash) {
    const id = hash.slice(1);
    if (id && !document.getElementById(id)) dispatchEvent(new CustomEvent("seek", { detail: id }));
    const target = document.getElementById(id);
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    return target;
  }

  // arrive goes to an address that was typed or pasted, whose target the browser may not have found.
  function arrive() {
    const target = unfold(location.hash);
    if (target && !target.matches(":target")) location.replace(location.hash);
    target?.scrollIntoView();
  }

  // What a link unfolds moves all that is below it, so Back looks for the link itself and not for the old scroll position.
  const followed = new Map();

  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const key = event.timeStamp;
    followed.set(key, link.closest(".side") ? null : link);
    history.replaceState({ key, top: link.getBoundingClientRect().top }, "");
    unfold(link.getAttribute("href"));
  });

  addEventListener("hashchange", () => {
    if (!history.state) arrive();
  });

  addEventListener("popstate", ({ state }) => {
    const link = followed.get(state?.key);
    if (!link?.isConnected) return;
    setTimeout(() => { // after the browser's own scrolling
      scrollBy(0, link.getBoundingClientRect().top - state.top);
      link.focus({ preventScroll: true });
    });
  });

  // Coming back from another page, the browser knows the place better than the address does.
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") unfold(location.hash);
  else arrive();

  for (const summary of document.querySelectorAll("details.task > summary")) {
    summary.addEventListener("click", () => {
      const hash = `#${summary.nextElementSibling.id}`;
      if (!summary.parentNode.open) history.replaceState(null, "", hash);
      else if (location.hash === hash) history.replaceState(null, "", "#details");
    });
  }

  const nav = document.querySelector("nav");
  const reading = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      const link = nav.querySelector(`a[href="#${target.id}"]`);
      nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
      link.setAttribute("aria-current", "true");
      nav.scrollLeft = link.offsetLeft - (nav.clientWidth - link.offsetWidth) / 2;
    }
  }, { rootMargin: "-15% 0px -84% 0px" });
  document.querySelectorAll("section").forEach((section) => reading.observe(section));
})();
