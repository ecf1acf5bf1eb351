/** All that a table gets once it can be played at. */

import { html } from "../ui/html.js";
import { alertTurns } from "./alerts.js";
import { announce } from "./announcer.js";
import { company } from "./company.js";
import { Console } from "./console.js";
import { bindKeys } from "./keys.js";
import { Help, Settings } from "./menu.js";
import { animate } from "./motion.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export async function furnish(table) {
  const log = announce(table);
  table.watchers.push(alertTurns(table, log.add), animate(table), log);
  bindKeys(table);
  table.extras = {
    ...company(table, log.add),
    Settings,
    Help,
    Beside: () => html`<${Console} table=${table} log=${log} />`,
  };
  table.changed();
  if (document.querySelector("[data-queued]")) {
    (await import(import.meta.resolve("matchmaking/watch.js"))).watchQueue();
  }
}
