// The players of capacity.py. It answers each JSON line that it reads with one of its own.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { cutOff, join } from "./client.js";
import { seatAll } from "./table.js";

const open = new Map();
let begin;
let hasBegun = false;
const begun = new Promise((resolve) => {
  begin = resolve;
});
const latencies = [];
const TICK_MS = 10;
const delays = monitorEventLoopDelay({ resolution: TICK_MS });
delays.enable();

async function play(id, table, pauseMs) {
  await begun;
  for (;;) {
    await table.ready();
    await sleep(2 * pauseMs * Math.random());
    await table.ready();
    if (!open.has(id)) return;
    const sentAt = performance.now();
    await table.move();
    latencies.push(performance.now() - sentAt);
  }
}

const orders = {
  async seat({ tables, ports, pause_ms }) {
    const waiting = tables.map((given) => ({ ...given, returns: true }));
    const seated = seatAll(join, ports, waiting, (table, id) => {
      open.set(id, table);
      play(id, table, pause_ms);
    });
    // In play, matches must end and begin at their own pace, however slowly sockets open.
    if (!hasBegun) await seated;
  },
  begin() {
    hasBegun = true;
    begin();
  },
  leave({ tables }) {
    for (const { id } of tables) {
      open.get(id).close();
      open.delete(id);
    }
  },
  cutOff: () => cutOff.size,
  measure() {
    const delay_ms = delays.percentile(99) / 1e6 - TICK_MS;
    delays.reset();
    return { latencies: latencies.splice(0), delay_ms };
  },
};

for await (const line of createInterface(process.stdin)) {
  const { order, ...given } = JSON.parse(line);
  console.log(JSON.stringify((await orders[order](given)) ?? null));
}
process.exit();
