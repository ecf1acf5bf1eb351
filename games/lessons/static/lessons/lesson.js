/** A lesson's page: the real table, with a coach. */

import { mountCoached } from "tables/coaching.js";
import { html } from "tables/ui/html.js";
import { Course } from "./course.js";
import { Panel } from "./panel.js";

const course = new Course(JSON.parse(document.getElementById("lesson")?.textContent ?? ""));

mountCoached({
  Panel: ({ table }) => html`<${Panel} table=${table} course=${course} />`,
  moved: (table) => course.follow(table),
  refused: (table, { move }) => course.refused(table, move),
  allows: (table, move) => course.allows(table, move),
  points: () => (course.strayed ? {} : course.step),
}).then((table) => {
  // The expert's move need not be the lesson's.
  table.hint = async () => course.help(table);
});
