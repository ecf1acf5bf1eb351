/** A table has no room for the banner, so each announcement is shown there once, as a toast. */

import { call } from "chaikhana/http.js";
import { inTurn, isPassing, make } from "./errands.js";
import { listen } from "./news.js";

const HERALDED = "heralded";
// A web process's copy may be this old; and every table in the house hears the same poke.
const STALE_MS = 2000;
const SPREAD_MS = 8000;

const look = inTurn(async () => {
  const answer = await call("GET", "announcements");
  if (!answer.ok) return !isPassing(answer);
  /** @type {{id: number, text: string}[]} */
  const showing = answer.body.announcements;
  const fresh = showing.filter(({ id }) => id > Number(sessionStorage.getItem(HERALDED)));
  // A hidden page looks again when it is shown.
  if (!fresh.length || document.hidden) return true;
  if (!document.querySelector("[data-toasts]")) return false;
  sessionStorage.setItem(HERALDED, String(Math.max(...fresh.map(({ id }) => id))));
  const html = fresh.map(({ text }) => make("bdi", {}, text).outerHTML).join(" · ");
  const { toast } = await import(import.meta.resolve("./toast.js"));
  // A long one is cut short here, and is whole on any other page.
  toast({ html, url: "/" }, () => {});
  return true;
});

listen(
  "announcements",
  (poked) => setTimeout(look, poked ? STALE_MS + Math.random() * SPREAD_MS : 0),
  { fromStart: true },
);
