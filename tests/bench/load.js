// The closed loop: a table sends its next move once all its seats have heard the last one.
// It reads its job as JSON, and prints a line when the measured time starts and when it ends.
import diagnostics from "node:diagnostics_channel";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { seatAll } from "./table.js";

// Counted on the TCP sockets, so every protocol pays for its own framing.
const sockets = [];
diagnostics.subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const bytesReceived = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

const job = await json(process.stdin);
const { join } = await import(job.client);
const tables = [];
await seatAll(join, [job.port], job.tables, (table) => tables.push(table));

const latencies = [];
for (const table of tables) {
  (async () => {
    for (;;) {
      await table.ready();
      // Uniform around the mean, so that tables do not move in step.
      if (job.pause_ms) await sleep(2 * job.pause_ms * Math.random());
      const sentAt = performance.now();
      await table.move();
      latencies.push(performance.now() - sentAt);
    }
  })();
}

await sleep(1000 * job.warmup);
const [bytesBefore, cpuBefore] = [bytesReceived(), process.cpuUsage()];
latencies.length = 0;
console.log("{}");
await sleep(1000 * job.seconds);

const { user, system } = process.cpuUsage(cpuBefore);
const sorted = Float64Array.from(latencies).sort();
const at = (share) => sorted[Math.ceil(share * sorted.length) - 1];
console.log(
  JSON.stringify({
    moves: sorted.length,
    p50_ms: at(0.5),
    p99_ms: at(0.99),
    bytes: bytesReceived() - bytesBefore,
    load_generator_cores: (user + system) / 1e6 / job.seconds,
  }),
);
process.exit();
