/** The theme switch. A cookie holds the choice, so that a page arrives already in it. */

const A_YEAR_S = 365 * 24 * 60 * 60;
const BUTTONS = "[data-choose-theme]";

document.addEventListener("click", ({ target }) => {
  const chosen = target instanceof Element && target.closest(BUTTONS);
  if (!chosen) return;
  const theme = chosen.getAttribute("data-choose-theme") ?? "";
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS and a new browser
  document.cookie = `theme=${theme}; path=/; max-age=${theme ? A_YEAR_S : 0}; samesite=lax`;
  for (const button of document.querySelectorAll(BUTTONS)) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-choose-theme") === theme));
  }
});
