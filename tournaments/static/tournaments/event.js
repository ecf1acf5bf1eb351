/** An event's page: live, with its chat, and with the viewer's own match in view. */

import "chat/panel.js";
import "./live.js";

for (const scroller of document.querySelectorAll("[data-scroller]")) {
  const mark = [...scroller.querySelectorAll("[aria-current], .yours:has(.bout:not(.done))")][0];
  if (!mark) continue;
  const [inner, outer] = [mark, scroller].map((each) => each.getBoundingClientRect());
  if (inner && outer) scroller.scrollLeft += inner.x - outer.x - (outer.width - inner.width) / 2;
}
