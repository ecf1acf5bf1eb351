/** The list of friends to invite. It follows them while it is open. */

import { call } from "chaikhana/http.js";
import { gettext } from "chaikhana/words.js";
import { inTurn, isPassing, make } from "social/errands.js";
import { listen } from "social/news.js";
import { all, one } from "./dom.js";

/** @typedef {{name: string, presence: "online" | "playing" | "offline"}} Friend */

/**
 * @param {() => import("./places.js").Room} room
 * @returns {() => void} to be called when the room has changed
 */
export function offerFriends(room) {
  const dialog = one("#friends");
  const path = `rooms/${room().code}/invitations`;
  const presences = {
    online: gettext("Online"),
    playing: gettext("Playing"),
    offline: gettext("Offline"),
  };
  let drawn = "";

  const look = inTurn(async () => {
    const answers = await Promise.all([call("GET", "friends"), call("GET", path)]);
    if (!answers.every(({ ok }) => ok)) return !answers.some(isPassing);
    const [{ friends }, { invited }] = answers.map(({ body }) => body);
    const outside = friends.filter(
      (/** @type {Friend} */ { name }) => !room().occupants.some((each) => each?.name === name),
    );
    draw(outside, invited);
    return true;
  });

  /** @param {Friend[]} friends @param {string[]} invited */
  function draw(friends, invited) {
    // Drawing the same again would steal a tap.
    if (drawn === JSON.stringify([friends, invited])) return;
    drawn = JSON.stringify([friends, invited]);
    const focused = one("li button:focus", dialog)?.value;
    const rows = friends.map((each) => row(each, invited.includes(each.name)));
    one(".people", dialog).replaceChildren(...rows);
    one("#no-friends").hidden = rows.length > 0;
    for (const button of all("li button", dialog)) if (button.value === focused) button.focus();
  }

  /** @param {Friend} friend @param {boolean} invited */
  function row({ name, presence }, invited) {
    async function onclick() {
      const answer = await call(invited ? "DELETE" : "PUT", `${path}/${encodeURIComponent(name)}`);
      const complaint = answer.body?.message ?? one("#refusal").dataset.unreachable;
      one(".complaint", dialog).textContent = answer.ok ? "" : complaint;
      look();
    }
    const className = invited ? "button quiet" : "button";
    const label = invited ? gettext("Cancel") : gettext("Invite");
    const state = make("small", {}, invited ? gettext("Invited") : presences[presence]);
    return make(
      "li",
      { className: `person ${presence}` },
      make("span", { className: "initial", ariaHidden: "true" }, [...name][0]),
      make("span", { className: "called" }, make("bdi", {}, name), state),
      make(
        "span",
        { className: "relation" },
        make("button", { className, onclick, value: name }, label),
      ),
    );
  }

  const redraw = () => dialog.open && look();
  one("#invite-friends").addEventListener("click", look);
  listen("friends", redraw);
  return redraw;
}
