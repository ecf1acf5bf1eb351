/** The table's page. */

import { render } from "preact";
import { listen } from "./gestures.js";
import { hands } from "./hands.js";
import { Table } from "./table.js";
import { tiles } from "./tiles/layout.js";
import { html } from "./ui/html.js";
import { Carried } from "./ui/rack.js";
import { Screen } from "./ui/screen.js";

/** @type {Record<string, import("./table.js").Layout>} */
const LAYOUTS = { tiles };

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const view = JSON.parse(element("view").textContent ?? "");
const root = element("table");
const follower = element("carried");

/** @type {Table} */
const table = new Table(view, LAYOUTS[view.layout], () => {
  render(html`<${Screen} table=${table} />`, root);
  render(html`<${Carried} table=${table} />`, follower);
});

root.replaceChildren();
listen(root, follower, hands(table));
table.start();
