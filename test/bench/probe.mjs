// Loaded into each bot's process, to report what it has used and to move its clock.
const realNow = Date.now;
let clockAheadMs = Number(process.env.AHEAD_MS ?? 0);
Date.now = () => realNow() + clockAheadMs;

process.on('message', ({ collect, aheadMs }) => {
  if (aheadMs) {
    clockAheadMs = aheadMs;
    return;
  }
  const { user, system } = process.cpuUsage();
  if (collect) globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  const peakMb = process.resourceUsage().maxRSS / 1024;
  process.send({ peakMb, cpuMs: (user + system) / 1000, rssMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 });
});
process.on('disconnect', () => process.exit());
