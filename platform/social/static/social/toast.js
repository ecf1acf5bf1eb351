/** The latest notice, for a few seconds. At a table it has only the place that the table gives. */

import { gettext } from "chaikhana/words.js";
import { addStyles, make } from "./errands.js";

const SHOWN_MS = 12_000;
const AT_A_TABLE_MS = 6000;

const region = make("div", { className: "toasts", role: "status" });
const styled = addStyles(import.meta.resolve("./toast.css"));
let timer = 0;

const dismiss = () => region.replaceChildren();

/**
 * @param {{html: string, url: string | null}} notice as the server has worded and escaped it
 * @param {(url: string | null) => void} follow marks it as read, and goes there
 */
export async function toast({ html, url }, follow) {
  const atTable = Boolean(document.querySelector("#table:not([data-replay])"));
  const place = atTable ? document.querySelector("[data-toasts]") : document.body;
  if (!place) return;
  // A live region speaks only of what is added after it is in the page.
  if (region.parentNode !== place) place.append(region);
  await styled;
  const words = make("span", { innerHTML: html });
  // From a table it opens a tab of its own, so that a stray tap never unseats a player.
  const target = atTable ? "_blank" : "";
  const link = url ? make("a", { href: url, target }, words) : make("p", {}, words);
  link.onclick = (/** @type {Event} */ event) => {
    if (!atTable) event.preventDefault();
    setTimeout(dismiss);
    follow(atTable ? null : url);
  };
  const close = make("button", { ariaLabel: gettext("Close"), onclick: dismiss }, "×");
  region.replaceChildren(make("div", { className: "notice-toast" }, link, close));
  clearTimeout(timer);
  timer = setTimeout(
    () => region.matches(":focus-within") || dismiss(),
    atTable ? AT_A_TABLE_MS : SHOWN_MS,
  );
}
