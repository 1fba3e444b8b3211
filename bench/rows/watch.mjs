// A run that is being watched: how soon a line shows, and memory under a flood.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { workflowFiles } from "../graphs.mjs";
import { duration, median, memoryLine, weighed } from "../measure.mjs";
import { environment, makeRepository } from "../scratch.mjs";
import { LINE } from "./output.mjs";

const LINES = 30;
const GO = "read < .git/go";

/** Each line says when it was printed, in milliseconds. Their gaps keep them out of step with any poll. */
const stamping = `for n in $(seq ${LINES}); do echo "at $(date +%s%3N)"; sleep 0.$((RANDOM % 400 + 100)); done`;

export async function watch({ folder, baton, tools, scale }) {
  if (!tools.chromium) return [];
  const flood = `head -c ${Math.round(1e9 * scale)} < <(yes ${LINE})`;
  const command = `echo ready; ${GO}; ${stamping}; echo stamped; ${GO}; ${flood}; echo; echo flooded; ${GO}`;
  makeRepository(folder, workflowFiles([{ id: "log", command }]));
  execFileSync("mkfifo", [join(folder, ".git/go")]);
  const go = () => writeFile(join(folder, ".git/go"), "\n");
  const children = [];
  const start = (...words) => {
    const [node, ...args] = baton(...words);
    children.push(spawn(node, args, { cwd: folder, env: environment(folder), stdio: ["ignore", "pipe", "inherit"] }));
    return children.at(-1);
  };
  const browser = await (await import("playwright-core")).chromium.launch({ executablePath: tools.chromium });
  try {
    const run = weighed(folder, baton("run", "w"));
    const server = start("dashboard", "--serve", "--port", "0", "--json");
    const page = await browser.newPage();
    const shows = (text) => page.locator(".activity", { hasText: text }).waitFor({ timeout: 300_000 });
    await page.goto(JSON.parse((await once(server.stdout, "data"))[0]).url);
    await page.locator(".runs a").click();
    await shows("ready");

    const follower = start("logs", "-f");
    const inTerminal = [];
    const lines = createInterface(follower.stdout).on("line", (line) => {
      if (line.startsWith("at ")) inTerminal.push(Date.now() - Number(line.slice(3)));
    });
    await once(lines, "line");
    await page.evaluate(noteDelays, LINES);
    await go();
    await shows("stamped");
    const onPage = await page.evaluate("[...window.delays.values()]");

    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const pageBefore = Math.round(Math.max(...renderers.map(peakOf)));
    const began = performance.now();
    await go();
    await shows("flooded");
    const seconds = (performance.now() - began) / 1000;
    const peaks = [[server.pid], [follower.pid], renderers].map((pids) => Math.max(...pids.map(peakOf)));
    await go();
    return [
      delayLine("A line's way to `logs -f`", inTerminal),
      delayLine("A line's way to the page", onPage),
      memoryLine("A watched step that logs 1 GB: the run", 200, { ...(await run), seconds }),
      ...["the page's server", "`logs -f`", `the page, which had ${pageBefore} MB before`].map((what, index) =>
        memoryLine(`The same: ${what}`, 200, { megabytes: peaks[index], seconds }),
      ),
    ];
  } finally {
    for (const child of children) child.kill();
    await browser.close();
  }
}

/** Runs in the page. */
function noteDelays(lines) {
  window.delays = new Map();
  const look = () => {
    for (const [, at] of document.querySelector(".activity").textContent.matchAll(/at (\d+)/g))
      if (!window.delays.has(at)) window.delays.set(at, Date.now() - Number(at));
    if (window.delays.size >= lines) observer.disconnect();
  };
  const observer = new MutationObserver(look);
  observer.observe(document.querySelector(".activity"), { childList: true, characterData: true, subtree: true });
}

/** In megabytes, of a process that is still alive. */
function peakOf(pid) {
  return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;
}

function delayLine(work, delays) {
  if (delays.length !== LINES) throw new Error(`${work}: ${delays.length} of ${LINES} lines arrived`);
  const longest = Math.max(...delays);
  const result = `${duration(longest / 1000)} at most, ${duration(median(delays) / 1000)} median`;
  return { work, target: "< 1 s", result, met: longest < 1000 };
}
