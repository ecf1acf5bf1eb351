/** Opens the table's socket while the rest of the code is on its way. `Link` takes it over. */

{
  const { table } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/tables/${table}`);
  /** @type {MessageEvent[]} */
  const heard = [];
  socket.onmessage = (message) => heard.push(message);
  Object.assign(globalThis, { earlyCall: { socket, heard, at: performance.now() } });
}
