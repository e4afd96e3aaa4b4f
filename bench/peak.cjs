// Loaded into each Node.js process of a run, to note its peak memory. Pulumi kills providers, so exit is not enough.
const note = () =>
  require("node:fs").writeFileSync(
    `${process.env.PEAK_DIR}/${process.pid}`,
    String(process.resourceUsage().maxRSS / 1024),
  );
setInterval(note, 500).unref();
process.on("exit", note);
