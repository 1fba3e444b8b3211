import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { addOrigin, cloneOf } from "../../support/scratch.js";
import { project, scriptedAgent, statuses, withNotes } from "../support.js";
import { published } from "./support.js";

const TOKEN = `ghp_${"a1".repeat(18)}`;

test("no kind of secret is stored, shown or published, even across a cut", async () => {
  const repo = project(
    [
      { id: "unnamed", command: 'echo "$DEPLOY_KEY, $AUTH_TOKEN_ENABLED, $DB_PASSWORD"' },
      { id: "dotenv", command: "cat .env apps/web/.env.local .env.example" },
      { id: "form", command: "printf 'ghp_%s\\n' $(printf 'a1%.0s' $(seq 18))" },
      { id: "wrapped", secrets: ["NAMED"], command: 'printf "%050d%s" 0 "$NAMED" | base64' },
      {
        id: "cut",
        secrets: ["NAMED"],
        depends_on: ["unnamed", "dotenv", "form", "wrapped"],
        command: 'printf "%0280d %s\\n" 0 "$NAMED" >&2; exit 1',
      },
    ],
    {},
    { ".gitignore": ".env\n.env.local\n", ".env.example": "API_KEY=put-yours-here\n" },
  );
  repo.write({
    ".env": "\ufeffSTRIPE_KEY='hidden-stripe' # live\r\nPORT=123456\r\n",
    "apps/web/.env.local": 'export SESSION_SECRET="hidden-session"\n',
  });
  const origin = addOrigin(repo);
  const env = { NAMED: "hidden-named-0123456789abcdefghijkl", DEPLOY_KEY: "hidden-deploy", DB_PASSWORD: "postgres" };
  const run = await repo.json("run", "w", "--verbose", { env: { ...env, AUTH_TOKEN_ENABLED: "always" } });
  expect(run.steps.unnamed.output).toBe("***, always, postgres");
  expect(run.steps.dotenv.output).toMatch(/KEY='\*\*\*'.*PORT=123456.*SECRET="\*\*\*".*API_KEY=put-yours-here/s);
  expect(run.steps.form.output).toBe("***");
  expect(run.steps.wrapped.output).toMatch(/^(MDAw)+.{0,4}\*\*\*.{0,4}$/);
  expect(run.steps.cut.error).toBe(`exit code 1: ${"0".repeat(280)} ***`);
  await repo.baton("sync");
  const beside = execFileSync("find", [repo.path(".git/baton"), "-type", "f", "-exec", "cat", "{}", "+"]);
  expect(published(origin)).toContain("PORT=123456");
  expect(JSON.stringify(run) + published(origin) + beside).not.toMatch(/hidden-|ghp_a1/);
});

test("an entry of a .env file is masked however it is written", async () => {
  const repo = project([{ id: "show", command: "cat .env" }], {}, { ".gitignore": ".env\n" });
  const lines = (secret) => [
    "# TOKEN: obtain one from the dashboard",
    `# OLD_TOKEN=${secret("commented-out")}`,
    `A_PASSWORD=${secret("abc#holds-a-hash")} # live`,
    `B_PASSWORD="${secret('ab\\"escaped-quote')}"`,
    `C_PASSWORD=${secret("first-of-two")}`,
    `C_PASSWORD=${secret("second-of-two")}`,
    `D_PASSWORD: ${secret("after-a-colon")}`,
    "EMPTY= ",
    `E_PASSWORD=${secret("after-an-empty-one")}`,
    `F_PASSWORD="${secret("on two\nlines")}"`,
    'UNCLOSED="oops',
    `G_PASSWORD=${secret("after-an-open-quote")}\rH_PASSWORD='${secret("after-a-return")}'`,
    'MODE="ordinary"',
  ];
  repo.write({ ".env": lines((value) => value).join("\n") });
  const { steps } = (await repo.baton("run", "w", "--json")).json;
  expect(steps.show.output).toBe(lines(() => "***").join("\n"));
});

test("a later command gets the real text, from any shell; in another clone its step fails and says why", async () => {
  const after = { depends_on: ["ok"] };
  const repo = project([
    { id: "db", secrets: ["PGPASSWORD"], command: "true" },
    { id: "image", command: `echo '{"postgres": {"image": "postgres:16"}, "size": 3, "note": "***"}'` },
    { id: "ok", type: "approve", depends_on: ["db", "image"] },
    { id: "size", ...after, command: "echo {{image.output.size}} {{image.output.note}} > $OUT/size" },
    {
      id: "write",
      depends_on: ["size"],
      env: { WHOLE: "{{image.output}}" },
      command: 'echo "FROM {{image.output.postgres.image}} $WHOLE" > $OUT/trace',
    },
    { id: "if", depends_on: ["write"], when: "image.output.postgres.image == 'postgres:16'", command: "true" },
  ]);
  const origin = addOrigin(repo);
  await repo.baton("run", "w", { env: { PGPASSWORD: "postgres" } });
  await repo.baton("sync");

  const clone = withNotes(cloneOf(origin));
  await clone.baton("sync");
  // Neither clone hears of the other's decision.
  for (const one of [repo, clone]) one.git("remote", "set-url", "origin", `${cloneOf(origin, "--mirror").dir}`);
  const there = await clone.json("approve", "last");
  expect(clone.trace("size")).toEqual(["3 ***"]);
  expect(there.steps.write.error).toMatch(/the output of "image" holds a secret that was masked/);
  expect(clone.trace()).toEqual([]);

  expect(statuses(await repo.json("approve", "last"))).toMatchObject({ write: "success", if: "success" });
  expect(repo.trace()[0]).toMatch(/^FROM postgres:16 \{"postgres":/);
});

test("an input keeps its real text for commands, and a mask that a model copies calls up nothing", async () => {
  const repo = project(
    [
      { id: "use", command: "echo {{key}} | tee $OUT/trace" },
      { id: "ask", type: "llm", depends_on: ["use"], prompt: "Repeat {{use.output}}" },
      { id: "send", depends_on: ["ask"], command: "echo {{ask.output}} >> $OUT/trace" },
    ],
    { inputs: [{ name: "key", required: true }] },
    scriptedAgent(`grep -o 'Repeat .*' <<< "$brief"`),
  );
  const run = await repo.json("run", "w", "--input", `key=${TOKEN}`);
  expect(repo.trace()).toEqual([TOKEN]);
  expect(run.steps.send.error).toMatch(/the output of "ask" holds a secret that was masked/);
  expect(repo.read(repo.out("brief-ask-1")) + JSON.stringify(run)).not.toContain(TOKEN);
});
