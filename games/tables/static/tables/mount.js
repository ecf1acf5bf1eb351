/** Puts the table on a page made from `tables/table.html`, and keeps that page up to date. */

import { render } from "preact";
import { listen } from "./gestures.js";
import { hands } from "./hands.js";
import { recall, remember } from "./storage.js";
import { loadLayout, Table } from "./table.js";
import { html } from "./ui/html.js";
import { Carried } from "./ui/rack.js";
import { Screen } from "./ui/screen.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The table waits for `start()`, so that a watcher can be added that misses nothing. */
export async function mountTable() {
  const view = JSON.parse(element("view").textContent ?? "");
  const root = element("table");
  const follower = element("carried");
  /** @type {Table} */
  const table = new Table(view, await loadLayout(view.layout), () => {
    render(html`<${Screen} table=${table} />`, root);
    render(html`<${Carried} table=${table} />`, follower);
  });
  root.replaceChildren();
  listen(root, follower, hands(table));
  keepWhole(table);
  return table;
}

/**
 * Fetches what play can begin without, once it can begin. If that fails, or the server has a new
 * release, the page is loaded again at a calm moment.
 * @param {Table} table
 */
function keepWhole(table) {
  const { session } = table;
  const { release, table: id } = session.view;
  let [isAsked, isBroken] = [false, false];
  async function fetchExtras() {
    isAsked = true;
    const extras = await import(import.meta.resolve("./extras/all.js")).catch(() => null);
    isBroken = !extras;
    await extras?.furnish(table).catch(() => {
      isBroken = true;
    });
  }
  table.watchers.push({
    painted() {
      if (session.link.state !== "live" && !session.view.over) return;
      if (!isAsked) fetchExtras();
      if ((session.view.release === release && !isBroken) || !isCalm(table)) return;
      // Once for each cause: while old and new servers both answer, a reload may change nothing.
      const cause = `${session.view.release} ${isBroken}`;
      if (recall("reload", id) === cause) return;
      remember("reload", id, cause);
      if (recall("reload", id) === cause) location.reload();
    },
  });
}

/**
 * A reload would interrupt nothing, and would not take the seat back for a player who is away.
 * @param {Table} table
 */
function isCalm({ view, session, rack, drawing, panel, Panel }) {
  const isBusy = session.pending || rack.carried.length || drawing || panel || Panel;
  if (document.querySelector("dialog.ready-check[open]")) return false;
  if (isBusy || view.over || document.activeElement?.matches("input, textarea")) return false;
  return view.seat === null || (view.turn !== view.seat && view.status[view.seat] !== "away");
}
