// Preloaded into a measured Node process: reports its peak resident memory, in bytes, on descriptor 3.
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
