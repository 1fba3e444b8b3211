// Tells people that a run waits or has failed. A notice that cannot be sent is a warning, and never stops a run.

import { messageOf, UserError } from "../../base/errors.js";
import { openWaits, statusOf } from "../../engine/state.js";
import { markOf, setMark } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { own } from "../../workflow/language/values.js";
import { type Notice, postWebhook } from "./webhook.js";

export interface Channels {
  /** Where a person can act on the run. */
  url?: string;
  /** Posts the notice in a comment that mentions people. `key` is the same for the same notice. */
  mention(people: string[], notice: Notice, key: string): Promise<void>;
  warn(text: string): void;
}

interface Due {
  id: string;
  targets: string[];
  notice: Omit<Notice, "url">;
}

/** A login or a team. Anything else after an `@` could be more Markdown than a mention. */
export const MENTION = /^@[\w-]+(?:\/[\w.-]+)?$/;

function dueNotices(run: Run): Due[] {
  const { state } = run;
  const { origin, stubs } = state.start;
  if (stubs) return [];
  const starter = origin.by.via === "cli" ? [] : [`@${origin.by.name}`].filter((name) => MENTION.test(name));
  const { notifyOnFailure } = state.workflow;
  const onFailure = notifyOnFailure?.length === 0 ? starter : (notifyOnFailure ?? []);
  const about = { workflow: state.workflow.name, run: run.id, status: statusOf(state) };
  const due = openWaits(state).map(({ instance: { step }, wait }): Due => {
    const isRoutine = wait.kind === "approve" || wait.kind === "user_input";
    const targets = step.notify.length > 0 || isRoutine ? step.notify : onFailure;
    return { id: wait.id, targets, notice: { event: "waiting", ...about, step: step.id, message: wait.prompt } };
  });
  if (state.end?.status === "failed") {
    const step = state.instances.get(state.root.halt?.cause ?? "")?.step;
    due.push({
      id: `failed@${state.end.at}`,
      targets: [...onFailure, ...(step?.notify ?? [])],
      notice: { event: "failed", ...about, step: step?.id ?? null, message: state.end.reason ?? "" },
    });
  }
  const sent = markOf(run, "notified") ?? [];
  return due.filter(({ id, targets }) => targets.length > 0 && !sent.includes(id));
}

export function owesMention(run: Run): boolean {
  return dueNotices(run).some(({ targets }) => targets.some((name) => MENTION.test(name)));
}

/** A notice is marked before it is sent, so of several jobs that end at once only one sends it. */
export async function sendNotices(run: Run, channels: Channels): Promise<void> {
  let due = dueNotices(run);
  if (due.length === 0) return;
  await update(run, () => {
    due = dueNotices(run);
    setMark(run, "notified", [...(markOf(run, "notified") ?? []), ...due.map(({ id }) => id)]);
  });
  for (const { id, targets, notice: about } of due) {
    const notice = { ...about, message: run.secrets.redact(about.message), url: channels.url ?? null };
    const people = [...new Set(targets)].filter((name) => MENTION.test(name));
    const hooks = [...new Set(targets)].filter((name) => !MENTION.test(name));
    const warn = (whom: string) => (error: unknown) =>
      channels.warn(run.secrets.redact(`Could not notify ${whom}: ${messageOf(error)}`));
    await Promise.all([
      people.length > 0 && channels.mention(people, notice, `notice/${run.id}/${id}`).catch(warn(people.join(", "))),
      ...hooks.map((name) => callWebhook(run, name, notice).catch(warn(name))),
    ]);
  }
}

async function callWebhook({ environment }: Run, name: string, notice: Notice): Promise<void> {
  const webhook = own(environment.settings.webhooks, name);
  if (!webhook) throw new UserError("baton.yaml has no webhook of that name");
  await postWebhook(webhook, notice, environment.env);
}
