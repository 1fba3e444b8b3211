import { expect, test } from "vitest";
import { postWebhook } from "../../../src/features/notify/webhook.ts";
import { scratchRepo } from "../../support/scratch.ts";
import { startWebhook } from "../../support/webhook.ts";

const message = '<!channel> & <at user_id="all">';
const notice = { event: "waiting", workflow: "ship", run: "r1", status: "paused", step: "ok", message, url: null };
const headline = "ship (run r1) waits for a person at ok";
const post = (format, url) => postWebhook({ urlEnv: "HOOK", format }, notice, { HOOK: url });

test.each([
  ["json", { version: 1, ...notice, text: `${headline}\n${message}` }],
  ["slack", { text: `${headline}\n&lt;!channel&gt; &amp; &lt;at user_id="all"&gt;` }],
  ["feishu", { msg_type: "text", content: { text: `${headline}\n<\u200b!channel> & <\u200bat user_id="all">` } }],
])("a %s webhook", async (format, body) => {
  const hook = await startWebhook();
  await post(format, ` ${hook.url}\n`);
  expect(hook.received).toEqual([body]);
});

test("a refusal is an error that does not give the address away", async () => {
  const broken = await startWebhook({ status: 500 });
  await expect(post("json", broken.url)).rejects.toThrow(/^it answered 500$/);
  const feishu = await startWebhook({ reply: '{"code": 19024, "msg": "Key Words Not Found"}' });
  await expect(post("feishu", feishu.url)).rejects.toThrow("19024: Key Words Not Found");
  await expect(post("json", "")).rejects.toThrow("HOOK is not set");
  await expect(post("json", "very-private")).rejects.toThrow(/^HOOK is not an http\(s\) address$/);
});

test("a run in a terminal gives notice of its wait once, and warns of a mention that has nowhere to go", async () => {
  const hook = await startWebhook();
  const repo = scratchRepo({
    "baton.yaml": "webhooks: {team: {url_env: HOOK}}",
    "workflows/w.yaml": 'name: w\ndescription: A test\nsteps: [{id: ok, type: approve, notify: [team, "@bob"]}]\n',
  });
  const first = await repo.baton("run", "w", { env: { HOOK: hook.url } });
  expect([first.code, first.stderr]).toEqual([3, expect.stringContaining("Could not notify @bob")]);
  await repo.baton("resume", "last", { env: { HOOK: hook.url } });
  expect(hook.received).toMatchObject([{ event: "waiting", step: "ok", status: "paused" }]);
});
