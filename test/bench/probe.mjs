// Loaded into each bot's process, to report what it has used.
process.on('message', ({ collect }) => {
  const { user, system } = process.cpuUsage();
  if (collect) globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  process.send({ cpuMs: (user + system) / 1000, rssMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 });
});
process.on('disconnect', () => process.exit());
