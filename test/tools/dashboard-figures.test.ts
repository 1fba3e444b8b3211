// What the page says of changes, failures and times is right, in headless Chromium.
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../features/dashboard/support.ts";
import { project, scriptedAgent, workflowText } from "../runtime/support.ts";
import { openBrowser, PHONE } from "../support/browser.ts";

const open = await openBrowser();
const numbers = Array.from({ length: 30 }, (_, index) => index).join("\n");

test("beside a running step, an approval's changes list every file as what it is, and the step's lines arrive", async () => {
  const build = `seq 100000 > a-generated.txt; seq 100001 > b-generated.txt; echo checked > src/auth.js; echo new > 'naïve "x".txt'
mv old.txt renamed.txt; rm gone.txt; chmod +x run.sh; printf 'a\\0b' > logo.bin`;
  const repo = project(
    [
      { id: "build", command: build },
      {
        id: "slow",
        depends_on: ["build"],
        command: "echo one; read < $OUT/next; printf '1%%\\r2%%\\r3'; read < $OUT/latch",
      },
      { id: "ok", type: "approve", depends_on: ["build"] },
    ],
    {},
    { "src/auth.js": "unchecked\n", "old.txt": numbers, "gone.txt": "gone\n", "run.sh": "true\n" },
  );
  const [next, release] = [repo.latch("next"), repo.latch()];
  const running = repo.start("run", "w");
  await running.printed("waits for a person");
  const server = await serve(repo);
  const { page, faults, sees, click, find, checkBothWidths } = await open(server.url);
  const time = find(".runs td.amount.wide");
  await expect.poll(() => time.textContent(), { timeout: 60_000 }).toMatch(/^([2-9]|\d\d)(\.\d)?s/);

  await click(".runs a", "w");
  await sees(".at-work .activity", "one");
  await next();
  await sees(".at-work .activity", /^one\s2%\s$/);
  await click(".call a", "See the changes");
  const FILES = [
    "a-generated.txt new +100,000 −0",
    "b-generated.txt new +100,001 −0",
    "gone.txt deleted +0 −1",
    "logo.bin newbinary",
    'naïve "x".txt new +1 −0',
    "old.txt → renamed.txt renamed",
    "run.sh file → executable",
    "src/auth.js +1 −1",
  ];
  const listed = async (on) =>
    (await on.locator(".file summary, .file.plain").allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
  await sees(".caption", "8 files, +200,003 −2");
  await sees(".remark-box", "Some steps have not ended (slow), so the files may change yet");
  expect(await listed(page)).toEqual(FILES);
  await sees(".patch", /-unchecked.*\+checked/s);
  await checkBothWidths("changes");

  // A text that failed to load is asked for again.
  await page.route("**/patch?*", (route) => route.abort(), { times: 1 });
  await click(".file summary", "b-generated.txt");
  await sees(".file .cut", "Trying again");
  await sees(".file .more", "Show 1,000 more of 99,002");
  faults.length = 0;

  server.child.kill("SIGSTOP");
  onTestFinished(() => void server.child.kill("SIGCONT"));
  await sees(".freshness", "The server does not answer");
  server.child.kill("SIGCONT");
  await sees(".freshness", "Live");
  await release();
  await running.done;

  const file = await open((await repo.json("dashboard", "last")).url);
  await file.click(".tabs a", "Changes");
  await file.sees(".patch", /-unchecked.*\+checked/s);
  expect(await listed(file.page)).toEqual(FILES);
  expect(await file.page.locator(".controls").count()).toBe(0);
});

test("failures are named with their items and errors, and each attempt has its own command and time", async () => {
  const failing = (word) => `echo >> $OUT/begun; until test $(wc -l < $OUT/begun) = 2; do sleep 0.05; done
node -e 'throw new TypeError("bad " + process.argv[1])' ${word}`;
  const steps = (lint, deploy) => [
    { id: "deploy", command: deploy },
    { id: "lint", for_each: ["a.js", "b.js"], command: lint },
    { id: "docs", command: "true" },
  ];
  const more = { inputs: [{ name: "env", default: "staging" }] };
  const lint = `test {{item}} = a.js && exit; ${failing("{{item}}")}`;
  const repo = project(steps(lint, `printf '1%%\\r100%%\\n'; seq 200; ${failing("{{env}}")}`), more);
  await repo.json("run", "w");
  const { page, sees, click, press, find, checkBothWidths } = await open((await serve(repo)).url);
  for (const name of ["deploy", "lint[b.js]"]) await sees(".runs .failed-at", name);
  await click(".runs a", "w");
  for (const name of ["deploy", "lint[b.js]"]) await sees(".call h2", name);
  for (const word of ["staging", "b.js"]) await sees(".call .text", `exit code 1: TypeError: bad ${word}`);
  await click(".node a", "deploy");
  const output = find(".selection .text", /^100%\s1\s2\s/);
  const isAtEnd = (box) => box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 2;
  expect(await output.evaluate(isAtEnd)).toBe(true);
  await checkBothWidths("failure");

  repo.write({ "workflows/w.yaml": workflowText(steps("true", "echo mended {{env}}"), more) });
  await press("Resume with edits");
  await sees("h1", "success");
  await sees(".selection .titled", /^Command.*echo mended staging/s);
  await click(".selection button", /^\s*1$/);
  await sees(".selection .titled", /^Command.*TypeError.* staging$/s);
  // The step's time is that of its attempts, without the time that the run lay failed.
  const seconds = async (label) => {
    const [, amount, unit] = /([\d.]+)(m?s)/.exec(await find(".selection .facts div", label).textContent());
    return amount / (unit === "ms" ? 1000 : 1);
  };
  const first = await seconds("This one took");
  await click(".selection button", /^\s*2$/);
  await sees(".selection .titled", "echo mended");
  expect(Math.abs((await seconds(/^Took/)) - first - (await seconds("This one took")))).toBeLessThan(0.2);

  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 240, height: 740 });
  await press("Fit");
  await expect.poll(() => find(".canvas").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("a version's figures are the CLI's, an expired approval waits no longer, and filters last", async () => {
  const steps = [
    { id: "check", command: "exit {{code}}" },
    { id: "ask", type: "llm", depends_on: ["check"], prompt: "Say" },
  ];
  const repo = project(steps, { version: "1.0" }, scriptedAgent("echo said"));
  for (const code of [0, 0, 1]) await repo.json("run", "w", "--input", `code=${code}`);
  repo.commit({ "workflows/w.yaml": workflowText([{ id: "ok", type: "approve", timeout: 1 }], { version: "2.0" }) });
  const expired = (await repo.json("run", "w")).run;
  const { page, sees, click, find, checkBothWidths } = await open((await serve(repo)).url, PHONE);
  await sees(".runs tr", new RegExp(`aborted.*${expired}`));
  expect(await page.locator(".waiting").count()).toBe(0);
  expect((await repo.json("runs"))[0]).toMatchObject({ run: expired, status: "aborted", waiting: [] });

  const cells = await find(".versions tr", "1.0").locator("td:visible").allTextContents();
  expect(cells).toEqual(["w 1.0", "3", "67%", expect.any(String), "unknown", "unknown"]);
  expect((await repo.baton("versions", "w")).stdout).toMatch(/1\.0 .* 3 +67% +\S+ +- +- /);
  await sees(".runs .narrow", "unknown tokens");
  await checkBothWidths("runs");

  await page.getByLabel("Version").selectOption("2.0");
  await expect.poll(() => page.locator(".runs tbody tr").count()).toBe(1);
  await click(".runs a", expired);
  await sees(".notice", "nobody answered ok within 1s");
  expect(await page.locator(".call").count()).toBe(0);
  await click("a", "All runs");
  expect(await page.getByLabel("Version").inputValue()).toBe("2.0");
});

test("a step that was killed took as long as it was seen to act, and its output is still there", async () => {
  const repo = project([
    { id: "long", command: "test -e $OUT/again && exit; touch $OUT/again; sleep 2.5; echo so far; read < $OUT/latch" },
  ]);
  repo.latch();
  const running = repo.start("run", "w", "--verbose");
  await running.printed("so far");
  const { sees, click, press } = await open((await serve(repo, "last")).url);
  await click(".node a", "long");
  await sees(".selection .activity", "so far");
  running.child.kill("SIGKILL");
  await sees(".call h2", "long is next");
  await sees(".selection .facts", /Took([2-9]|\d\d)(\.\d)?s/);
  await press("Resume");
  await sees("h1", "success");
  await click(".selection button", /^\s*1$/);
  await sees(".selection .facts", /This one took([2-9]|\d\d)(\.\d)?s/);
  await sees(".selection .activity", "so far");
});
