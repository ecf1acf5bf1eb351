// One seat, speaking boardgame.io's wire protocol without the cost of its client-side reducer.
import { io } from "socket.io-client";

const SEATS = 4;

export function join({ port, table, seat, onView, onError }) {
  const [matchID, playerID] = [table.id, String(seat)];
  const socket = io(`ws://127.0.0.1:${port}/rummy`, {
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
  });
  const show = ({ _stateID: seq, ctx, G }) =>
    onView({ seq, turn: Number(ctx.currentPlayer), hand: G.hand });
  const send = (seq, type, ...args) => {
    const action = { type: "MAKE_MOVE", payload: { type, args, playerID } };
    socket.emit("update", action, seq, matchID, playerID);
  };

  socket.on("connect", () => socket.emit("sync", matchID, playerID, undefined, SEATS));
  socket.on("connect_error", onError);
  socket.on("sync", (_, { state }) => show(state));
  socket.on("update", (_, state) => show(state));
  return {
    draw: (seq) => send(seq, "draw"),
    discard: (seq, tile) => send(seq, "discard", tile),
  };
}
