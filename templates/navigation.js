// Makes links land in view, and marks the section being read.
(() => {
  "use strict";

  // reveal unfolds what holds the target, and clears a search that hides it.
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target) return;
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    if (target.hidden) {
      const input = target.closest("[data-search]").querySelector("input");
      input.value = "";
      input.dispatchEvent(new Event("input"));
    }
    target.scrollIntoView();
  }

  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (link) reveal(link.getAttribute("href"));
  });
  addEventListener("hashchange", () => reveal(location.hash));
  if (location.hash) reveal(location.hash);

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
