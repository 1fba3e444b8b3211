// What a step is doing, or did: its output, and an agent's words, tool calls and results.
import { useEffect, useMemo, useState } from "preact/hooks";
import { count, dollars } from "../../../base/text/amounts.js";
import type { TimedActivity } from "../../../engine/activity.js";
import { latestActivity } from "../latest-activity.js";
import type { ActivityPage, Excerpt, TextRef } from "../model.js";
import { boot } from "./data.js";
import { moment, seconds } from "./format.js";
import { address, pause } from "./requests.js";
import { Titled, Unloaded, useText } from "./text.js";
import { useScene } from "./tree.js";
import { Scroller, usePaged } from "./widgets.js";

const POLL_MS = 300;
/** A step that has said nothing for this long is pointed out. */
const QUIET_MS = 5000;
const FOLDED_RESULT = 240;

interface LiveProps {
  step: string;
  attempt: number;
  /** When it began, if it is still at work. */
  since?: number;
  /** Leaves out its command. */
  isBrief?: boolean;
}

/** Give it a key for each attempt. */
export function LiveActivity({ step, attempt, since, isBrief }: LiveProps) {
  const { run, now } = useScene();
  const { events, command } = useLiveActivity(run.name, step, attempt, since !== undefined);
  if (!boot.live)
    return since === undefined ? null : (
      <p class="soft">
        It was at work when this file was written. Follow it with <code>baton logs {run.id} -f</code>
      </p>
    );
  const quiet = since === undefined ? 0 : now - (events.at(-1)?.at ?? since);
  return (
    <>
      {events.length > 0 && (
        <Scroller class="text activity" atEnd>
          <Events events={events} />
        </Scroller>
      )}
      {since !== undefined && (events.length === 0 || quiet >= QUIET_MS) && (
        <p class="soft hint">
          {quiet < QUIET_MS ? "It has printed nothing yet." : `Nothing new for ${seconds(Math.floor(quiet / 1000))}.`}
        </p>
      )}
      {!isBrief && <Titled title="Command" text={command} />}
    </>
  );
}

function useLiveActivity(name: string, key: string, attempt: number, goesOn: boolean) {
  const [state, setState] = useState<{ events: TimedActivity[]; command?: string }>({ events: [] });
  useEffect(() => {
    if (!boot.live) return;
    const stop = new AbortController();
    let offset = 0;
    const ask = async () => {
      const response = await fetch(address("activity", { name, key, attempt, offset }), { signal: stop.signal });
      const page: ActivityPage = await response.json();
      const isFirst = offset === 0;
      const command = page.events.find((event) => event.kind === "command")?.text;
      const added = page.events.filter(({ kind }) => kind !== "command");
      offset = page.offset;
      if (page.events.length > 0)
        setState((last) => ({
          events: latestActivity([...(isFirst ? [] : last.events), ...added]),
          command: last.command ?? command,
        }));
      return true;
    };
    const poll = async () => {
      while (!stop.signal.aborted) {
        const isRead = !document.hidden && (await ask().catch(() => false));
        if (isRead && !goesOn) return;
        await pause(POLL_MS);
      }
    };
    void poll();
    return () => stop.abort();
  }, [name, key, attempt, goesOn]);
  return state;
}

export function StoredActivity({ text, folded }: { text: TextRef | undefined; folded: boolean }) {
  const [isOpen, setOpen] = useState(!folded);
  if (!text) return null;
  return (
    <details class="titled" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Activity</summary>
      {isOpen && <Stored text={text} />}
    </details>
  );
}

function Stored({ text }: { text: TextRef }) {
  const loaded = useText(text);
  const events = useMemo(() => (loaded.value ? eventsIn(loaded.value) : []), [loaded.value]);
  const { shown, more } = usePaged(events, 500);
  if (!loaded.value) return <Unloaded loaded={loaded} />;
  return (
    <Scroller class="text activity">
      <Events events={shown} />
      {more}
    </Scroller>
  );
}

/** A cut leaves half a line on each side of it. */
function eventsIn({ head, tail }: Excerpt): TimedActivity[] {
  const parse = (lines: string[]): TimedActivity[] => lines.map((line) => JSON.parse(line));
  const first = parse(head.split("\n").slice(0, -1));
  return tail === undefined ? first : [...first, { kind: "gap", at: 0 }, ...parse(tail.split("\n").slice(1, -1))];
}

function Events({ events }: { events: TimedActivity[] }) {
  return (
    <>
      {events.map((event, index) => (
        <Event key={index} event={event} />
      ))}
    </>
  );
}

function Event({ event }: { event: TimedActivity }) {
  const { run } = useScene();
  switch (event.kind) {
    case "command":
    case "progress":
    case "output":
      return <pre>{`${event.text}\n`}</pre>;
    case "text":
      return <p class="said">{event.text}</p>;
    case "tool":
      return (
        <p class="tool" title={moment(event.at)}>
          <b>{event.tool}</b> <span class="mono">{toolInput(event.text)}</span>
        </p>
      );
    case "result":
      return event.text.length <= FOLDED_RESULT ? (
        <pre class="result">{event.text.trimEnd() || "(no output)"}</pre>
      ) : (
        <details class="result">
          <summary class="mono clip">{event.text.slice(0, FOLDED_RESULT)}</summary>
          <pre>{event.text}</pre>
        </details>
      );
    case "refused":
      return (
        <p class="remark-box is-escalated">
          {event.by === "sandbox" ? event.text : `Refused ${event.what}: ${event.text}`}
        </p>
      );
    case "wait":
      return <p class="remark-box is-paused">Trying again: {event.text}</p>;
    case "usage":
      return event.tokens ? (
        <p class="aside amount">
          {[count(event.tokens, "token"), event.cost && dollars(event.cost)].filter(Boolean).join(", ")}
        </p>
      ) : null;
    case "note":
      return (
        <p class="aside prose">
          {event.topic}: {event.text}
        </p>
      );
    case "gap":
      return (
        <p class="cut">
          Lines are left out here. <code>baton logs {run.id}</code> has more.
        </p>
      );
  }
}

/** A tool's input without JSON's quotes and escapes. */
function toolInput(text: string): string {
  try {
    const fields = Object.entries(JSON.parse(text));
    const plain = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
    const [only, second] = fields;
    if (!text.startsWith("{")) return text;
    return only && !second ? plain(only[1]) : fields.map(([name, value]) => `${name}: ${plain(value)}`).join("\n");
  } catch {
    return text;
  }
}
