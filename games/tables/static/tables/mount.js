/** Puts the table on a page made from `tables/table.html`. */

import { render } from "preact";
import { listen } from "./gestures.js";
import { hands } from "./hands.js";
import { loadLayout } from "./layouts.js";
import { Table } from "./table.js";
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
  return table;
}
