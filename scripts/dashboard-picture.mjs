// Makes docs/images/dashboard.png: rehearses the built-in `fix` on a small project, and photographs the run's page.
// The commands, commits and tests are real, and the agents' answers are stubs.
// Usage, after `npm run compile`: node scripts/dashboard-picture.mjs [path of Chromium]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";

const ROOT = resolve(import.meta.dirname, "..");

const slug = (body) => `exports.slug = (title) =>\n  ${body};\n`;
const tests = (...cases) =>
  `const { equal } = require("node:assert");\nconst { slug } = require("./slug.js");\n\n${cases
    .map(([title, expected]) => `equal(slug("${title}"), "${expected}");\n`)
    .join("")}`;
const PLAIN = ["Hello World", "hello-world"];
const ACCENTED = ["Crème brûlée", "creme-brulee"];
const CHINESE = ["你好 世界", "你好-世界"];

const FILES = {
  "slug.js": slug('title.toLowerCase().replace(/[^a-z0-9]+/g, "-")'),
  "test.js": tests(PLAIN),
};

const change = (commit_message, files) => ({
  output: { commit_message, title: "Keep letters in slugs", description: "Slugs lost every letter outside ASCII." },
  files,
});
const issue = (page_or_module, severity, summary, suggested_fix) => ({
  page_or_module,
  severity,
  summary,
  suggested_fix,
});
const review = (...issues) => JSON.stringify(issues);
const UNACCENTED = 'title.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase()';
const DASH = issue("slug.js", "low", "A title that ends in a full stop gets a trailing dash.", "Trim dashes.");

const STUBS = {
  diagnose: { cause: "slug.js keeps only a-z and digits.", plan: "Strip accents first, and keep other letters." },
  engineer: [
    change("Strip accents", {
      "slug.js": slug('title.normalize("NFD").toLowerCase().replace(/[^a-z0-9]+/g, "-")'),
      "test.js": tests(PLAIN, ACCENTED),
    }),
    change("Drop combining marks", { "slug.js": slug(`${UNACCENTED}.replace(/[^a-z0-9]+/g, "-")`) }),
    change("Keep letters of every script", {
      "slug.js": slug(`${UNACCENTED}.replace(/[^\\p{L}\\p{N}]+/gu, "-")`),
      "test.js": tests(PLAIN, ACCENTED, CHINESE),
    }),
  ],
  "accept-code": [
    review(issue("slug.js", "blocker", "A Chinese title becomes a single dash.", "Keep \\p{L} and \\p{N}."), DASH),
    review(DASH),
  ],
  "accept-tests": [review(issue("test.js", "high", "Only Latin titles are tested.", "Add a Chinese title.")), review()],
  "accept-product": review(),
  "look-back": "Three rounds: the tests caught the first mistake, and the reviewers the second.",
};

const scratch = mkdtempSync(join(tmpdir(), "baton-picture-"));
const cwd = join(scratch, "slugs");
const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
const git = (...args) => execFileSync("git", args, { cwd, env });
const baton = (...args) =>
  JSON.parse(
    execFileSync(process.execPath, [join(ROOT, "lib/cli/main.js"), ...args, "--json"], { cwd, env, stdio: "pipe" }),
  );

const browser = await chromium.launch({ executablePath: process.argv[2] ?? "/usr/bin/chromium" });
try {
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
  writeFileSync(join(scratch, "stubs.json"), JSON.stringify(STUBS));
  git("init", "-q", "-b", "main");
  git("config", "user.name", "you");
  git("config", "user.email", "you@example.invalid");
  git("add", "-A");
  git("commit", "-q", "-m", "Add slug");
  const inputs = { problem: "Accented titles get broken slugs", test_command: "node test.js", depth: "full" };
  baton("run", "fix", JSON.stringify(inputs), "--stubs", "../stubs.json");

  const page = await browser.newPage({ viewport: { width: 1360, height: 1160 }, colorScheme: "dark", locale: "en-GB" });
  await page.goto(baton("dashboard", "last").url);
  await page.getByRole("link", { name: "Round 3 of rounds" }).click();
  await page.getByRole("heading", { name: "Review issues" }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/dashboard.png") });
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
