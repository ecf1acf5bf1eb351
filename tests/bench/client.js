// One seat at a Chaikhana table. It reconnects as the page does when the server has closed it.
import WebSocket from "ws";

const RESTARTING = [1006, 1012, 1013];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const PATIENCE_MS = 25_000;

let dials = 0;

/** The seats that have lost their socket, and have no view from a new one yet. */
export const cutOff = new Set();

export function join({ port, table, seat, onView, onError }) {
  let [socket, hand, turn, unanswered, failures] = [null, [], null, null, 0];
  const me = {
    draw: (seq) => send(seq, "draw"),
    discard: (seq, tile) => send(seq, `discard ${tile}`),
    close() {
      cutOff.delete(me);
      socket.removeAllListeners("close").removeAllListeners("message").close();
    },
  };

  function send(seq, move) {
    unanswered = JSON.stringify({ seq, move, careful: true });
    if (!cutOff.has(me)) socket.send(unanswered);
  }

  function connect() {
    socket = new WebSocket(`ws://127.0.0.1:${port}/ws/tables/${table.id}`, {
      headers: table.headers[seat],
      origin: `http://127.0.0.1:${port}`,
      perMessageDeflate: false,
      // From one address, finding a free port among 20,000 would take most of a core.
      localAddress: `127.0.0.${1 + (dials++ % 250)}`,
    });
    socket.on("error", table.returns ? () => {} : onError);
    socket.on("close", (code) => {
      if (!(table.returns && RESTARTING.includes(code))) onError(new Error(`closed: ${code}`));
      cutOff.add(me);
      const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
      setTimeout(connect, (wait * (1 + Math.random())) / 2);
    });
    socket.on("message", hear);
    if (!cutOff.has(me)) return;
    const dialled = socket;
    setTimeout(() => cutOff.has(me) && dialled.terminate(), PATIENCE_MS);
  }

  function hear(data) {
    const message = JSON.parse(data);
    failures = 0;
    if (message.type === "error") return onError(new Error(`refused: ${data}`));
    if (message.ok) unanswered = null;
    if (message.type === "beat" || message.type === "ok") return;
    if (message.type === "view" && cutOff.delete(me) && unanswered) socket.send(unanswered);
    if ("hand" in message) hand = message.hand.split(" ");
    if ("+hand" in message) hand.push(message["+hand"]);
    if ("-hand" in message) hand.splice(hand.lastIndexOf(message["-hand"]), 1);
    if ("turn" in message) turn = message.turn;
    onView({ seq: message.seq, turn, hand });
  }

  connect();
  return me;
}
