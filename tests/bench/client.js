// One seat at a Chaikhana table, signed in with its token.
import WebSocket from "ws";

export function join({ port, table, seat, onView, onError }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/tables/${table.id}`, {
    headers: { Authorization: `Bearer ${table.tokens[seat]}` },
    perMessageDeflate: false,
  });
  const send = (seq, move) => socket.send(JSON.stringify({ seq, move, careful: true }));
  let [hand, turn] = [[], null];

  socket.on("error", onError);
  socket.on("close", (code) => onError(new Error(`closed: ${code}`)));
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type === "error") return onError(new Error(`refused: ${data}`));
    if (message.type === "beat") return;
    if ("hand" in message) hand = message.hand.split(" ");
    if ("+hand" in message) hand.push(message["+hand"]);
    if ("-hand" in message) hand.splice(hand.lastIndexOf(message["-hand"]), 1);
    if ("turn" in message) turn = message.turn;
    onView({ seq: message.seq, turn, hand });
  });
  return {
    draw: (seq) => send(seq, "draw"),
    discard: (seq, tile) => send(seq, `discard ${tile}`),
  };
}
