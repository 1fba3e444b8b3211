// The dashboard in headless Chromium.
import { expect, test } from "vitest";
import { issue, serve } from "../features/dashboard/support.ts";
import { project, scriptedAgent, workflowText } from "../runtime/support.ts";
import { openBrowser, PHONE } from "../support/browser.ts";

const MARKUP = `</script><script>window.ran = 1</script><img src="x" onerror="window.ran = 1"><!-- <b>你好</b> $&`;

const open = await openBrowser();

test("a finished run: its steps, attempts, rounds, issues, changes and decisions, with markup shown as text", async () => {
  const review = { id: "review", prompt: "Review it", output: { schema: "review" } };
  const repo = project(
    [
      { id: "print", name: MARKUP, command: "echo {{words}} | tee page.html; echo a warning >&2" },
      { id: "flaky", command: "echo no luck >&2; exit 3", fallbacks: [{ command: "echo second try" }] },
      { id: "mend", type: "loop", depends_on: ["print"], steps: [review, { id: "merge", type: "merge_reviews" }] },
      { id: "ok", type: "approve", depends_on: ["mend", "flaky"] },
    ],
    { inputs: [{ name: "words" }] },
    {
      ...scriptedAgent(`if [ $BATON_ITERATION = 1 ]; then cat issues.json; else echo '[]'; fi`),
      "issues.json": JSON.stringify([issue(MARKUP)]),
    },
  );
  repo.git("config", "user.name", "Reader");
  await repo.json("run", "w", "--input", `words=${MARKUP}`);
  expect((await repo.json("approve", "last")).status).toBe("success");
  const { page, check, sees, click } = await open((await repo.json("dashboard")).url);

  await click(".runs a", "w");
  await sees(".decisions", /Reader chose approve at ok/);
  await click(".node a", "print");
  expect(await page.locator(".selection pre").allTextContents()).toEqual([
    MARKUP,
    expect.stringContaining("a warning"),
    expect.stringContaining("tee"),
  ]);
  await check();

  await click(".node a", "fallback 1");
  await sees(".selection pre", "second try");
  await click(".selection button", /^\s*1$/);
  await sees(".selection", /Exit code3.*no luck/s);

  await page.getByRole("link", { name: "Round 1 of mend: failed" }).click();
  await sees(".selection .issues", MARKUP);
  await click(".node a", "review");
  await sees(".selection .crumbs", "round 1");
  await sees(".selection .titled", /^Brief.*Review it/s);
  await click(".tabs a", "Rounds");
  await sees(".round", /Round 1.*did not pass.*1 opened/);
  await sees(".round", /Round 2.*passed.*1 fixed/);
  await check();

  await click(".tabs a", "Timeline");
  await click("button", "Critical path");
  await page.locator(".row", { hasText: "flaky" }).waitFor({ state: "detached" });
  await sees(".row.critical", "round 2");
  await check();
  await click(".tabs a", "Changes");
  await sees(".file summary", "page.html new +1 −0");
  expect(await page.locator(".patch .added").textContent()).toBe(`+${MARKUP}`);
  await page.emulateMedia({ colorScheme: "light" });
  await check();
  expect(await page.evaluate("[window.ran, document.images.length]")).toEqual([undefined, 0]);
});

test("a failed and an escalated run on a phone, from the list, with the commands that move them on", async () => {
  const loop = { id: "polish", type: "loop", until: "DONE", max_iterations: 2, steps: [{ id: "try", prompt: "Try" }] };
  const repo = project(
    [loop],
    { resources: { max_tokens: 1000 } },
    {
      "stubs.yaml": "try: {output: not yet, tokens: 425}",
      "workflows/broken.yaml": workflowText([{ id: "build", command: "seq 30000; echo no compiler >&2; exit 2" }], {
        name: "broken",
      }),
    },
  );
  const escalated = (await repo.json("run", "w", "--stubs", "stubs.yaml")).run;
  const failed = (await repo.json("run", "broken")).run;
  const { page, check, sees, click } = await open((await repo.json("dashboard")).url, PHONE);
  expect(await page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("light");
  await check();

  await click(".waiting", "polish is escalated");
  await sees(".call code", `baton force-pass ${escalated}`);
  await sees(".budget", /Tokens 85%.*850 of 1K/);
  await page.getByRole("link", { name: "Round 2 of polish: failed" }).click();
  await sees(".selection", "does not have DONE");
  await check();

  await click("a", "All runs");
  await click("button", "failed");
  await page.locator(".runs a", { hasText: escalated }).waitFor({ state: "detached" });
  await click(".runs a", failed);
  await sees(".call code", `baton resume ${failed}`);
  await click(".call a", "Show the step");
  await sees(".selection", "exit code 2: no compiler");
  await sees(".selection .cut", "68,893 characters cut here");
  await page.emulateMedia({ colorScheme: "dark" });
  await check();
});

test("a live run changes with no reload, and is followed from the keyboard", async () => {
  const repo = project([
    { id: "hold", command: "read < $OUT/latch; seq 1000" },
    { id: "ok", type: "approve", depends_on: ["hold"], prompt: "Ship it?" },
  ]);
  const release = repo.latch();
  const server = await serve(repo);
  const { page, check, sees } = await open(server.url);
  await page.evaluate("window.sameDocument = true");
  await sees("h1", "No runs yet");
  const running = repo.start("run", "w");
  await sees(".runs", "running");
  await page.locator(".runs a").press("Enter");
  await sees(".node.is-running", "hold");
  await page.keyboard.press("j");
  await sees(".selection:focus", /It has printed nothing yet|Nothing new for/);
  await check();

  await release();
  await sees(".selection pre", /999\s1000/);
  await sees(".call", /ok waits for approval.*Ship it\?/);
  await page.keyboard.press("Escape");
  await running.done;
  await repo.json("approve", "last");
  await sees("h1", "success");
  await sees(".decisions", "chose approve");
  expect(await page.evaluate("window.sameDocument")).toBe(true);
  await check();

  await server.stop();
  await sees(".freshness", "The server does not answer");
  await sees("h1", "success");
});

test("a run of 1,000 steps is drawn whole, and any step can be found; its file may ask for nothing", async () => {
  const steps = Array.from({ length: 1000 }, (_, index) => ({
    id: `s${index}`,
    command: index === 20 ? "exit 1" : "true",
    depends_on: index < 10 ? [] : [`s${index - 10}`, `s${index - 9}`],
  }));
  const repo = project(steps);
  await repo.json("run", "w");
  const { page, faults, sees, click } = await open((await repo.json("dashboard", "last")).url);
  await page.locator(".cell.is-failed").click();
  await sees(".selection h2", "s20");
  expect(await page.locator(".cell").count()).toBe(1000);
  await click(".tabs a", "Timeline");
  await sees(".more", "Show 200 more of 800");
  await page.keyboard.press("/");
  await page.keyboard.insertText("s987");
  await click("a.row", "s987");
  await sees(".selection", /Skipped.*After.*s977.*s978/);
  expect(faults).toEqual([]);

  const { url } = await serve(repo);
  expect(await page.evaluate(`fetch("${url}", { mode: "no-cors" }).then(() => "sent", () => "refused")`)).toBe(
    "refused",
  );
  expect(faults.join()).toContain("Content Security Policy");
});
