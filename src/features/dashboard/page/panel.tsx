// Beside the views: the selected step or round, or with nothing selected the run's own inputs, outputs and decisions.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BodyView, StepView } from "../model.js";
import { LiveActivity } from "./activity.js";
import { Decisions, Result, StepDetails, StepLinks } from "./details.js";
import { lengthOf, moment } from "./format.js";
import { Issues, tally } from "./issues.js";
import { RoundBadge } from "./rounds.js";
import { Badge, Icon } from "./status.js";
import { Titled } from "./text.js";
import { labelOf, lineageOf, type Spot, timeOf, useScene } from "./tree.js";
import { Facts } from "./widgets.js";

const MOST_WATCHED = 3;

export function Panel() {
  const { selected } = useScene();
  return selected ? <Selection spot={selected} /> : <Summary />;
}

function Selection({ spot }: { spot: Spot }) {
  const { linkTo } = useScene();
  const { key, step, body } = spot;
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<Element | null>(null);
  // The keyboard follows the selection in, and goes back to where it was when the panel closes.
  useLayoutEffect(() => {
    if (!panel.current?.contains(document.activeElement)) opener.current = document.activeElement;
    panel.current?.scrollTo(0, 0);
    panel.current?.focus({ preventScroll: true });
  }, [key]);
  useLayoutEffect(
    () => () => {
      if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    },
    [],
  );
  const around = lineageOf(spot.parent).filter((one) => !one.body || one.body.round !== undefined);
  const isRound = body?.round !== undefined;
  return (
    <section class="panel card selection" aria-label="Selection" tabIndex={-1} ref={panel}>
      <div class="panel-top">
        <div>
          {around.length > 0 && (
            <p class="crumbs">
              {around.map((one) => (
                <a key={one.key} href={linkTo(one.key)}>
                  {labelOf(one)}
                </a>
              ))}
            </p>
          )}
          <h2>
            {labelOf(spot)} {isRound ? <RoundBadge round={body} loop={step} /> : <Badge status={step.status} />}
          </h2>
        </div>
        <a class="button" href={linkTo(undefined)} title="Esc">
          Close
        </a>
      </div>
      {isRound ? <Round key={key} round={body} /> : <StepDetails key={key} spot={spot} />}
    </section>
  );
}

function Round({ round: { verdict, steps, issues } }: { round: BodyView }) {
  const { spots, now } = useScene();
  const evidence = verdict?.evidence.flatMap((key): StepView | [] => spots.get(key)?.step ?? []) ?? [];
  return (
    <>
      <Facts
        rows={[
          ["Verdict", verdict?.reason],
          ["See", evidence.length > 0 && <StepLinks key="links" steps={evidence} />],
          ["Took", lengthOf(timeOf(steps, now))],
        ]}
      />
      {issues && (
        <>
          <h3>Review issues: {tally(issues)}</h3>
          <Issues issues={issues} />
        </>
      )}
      <h3>Steps</h3>
      <StepLinks steps={steps} />
    </>
  );
}

/** What is going on now, with no step to be selected first. */
function AtWork() {
  const { run, spots, linkTo } = useScene();
  const acting = [...spots.values()].flatMap((spot) => {
    const attempt = spot.body ? undefined : spot.step.attempts.at(-1);
    return attempt?.isUnrecorded && attempt.status === "running" ? { spot, attempt } : [];
  });
  if (acting.length === 0 && !run.preparing) return null;
  return (
    <div class="at-work">
      <h2>At work</h2>
      {run.preparing && (
        <>
          <h3>prepare</h3>
          <LiveActivity key={run.preparing} step="prepare" attempt={run.preparing} since={run.updated} isBrief />
        </>
      )}
      {acting.slice(0, MOST_WATCHED).map(({ spot, attempt }) => (
        <div key={`${spot.key} ${attempt.number}`}>
          <a class="line" href={linkTo(spot.key)}>
            <Icon status="running" /> {labelOf(spot)}
          </a>
          <LiveActivity step={spot.key} attempt={attempt.number} since={attempt.from} isBrief />
        </div>
      ))}
      {acting.length > MOST_WATCHED && <StepLinks steps={acting.slice(MOST_WATCHED).map(({ spot }) => spot.step)} />}
    </div>
  );
}

function Summary() {
  const { run, spots } = useScene();
  const steps = [...spots.values()].filter(({ body }) => !body).map(({ step }) => step);
  const caveated = steps.filter(({ caveats }) => caveats);
  const statuses = [...new Set(steps.map(({ status }) => status))].sort();
  const ended = run.status === "success" || run.status === "failed" || run.status === "aborted";
  return (
    <section class="panel card" aria-label="Summary">
      <AtWork />
      <h2>Summary</h2>
      {run.description && <p class="soft">{run.description}</p>}
      <Facts
        rows={[
          [
            steps.some(({ type }) => type === "loop") ? "In all rounds" : "Steps",
            <span key="counts" class="tags">
              {" "}
              {statuses.map((status) => (
                <Badge
                  key={status}
                  status={status}
                  word={`${steps.filter((step) => step.status === status).length} ${status}`}
                />
              ))}
            </span>,
          ],
          ["Started", moment(run.started)],
          [ended ? "Ended" : "Last change", moment(run.updated)],
          ["Began on", [run.base.branch, run.base.commit.slice(0, 8)].filter(Boolean).join(" at ")],
          ["With a caveat", caveated.length > 0 && <StepLinks key="links" steps={caveated} />],
        ]}
      />
      <Decisions decisions={run.decisions} />
      {(["outputs", "inputs"] as const).map((kind) => {
        const given = run[kind].filter(([, text]) => text !== "");
        return (
          given.length > 0 && (
            <div key={kind}>
              <h3>{kind === "inputs" ? "Inputs" : "Outputs"}</h3>
              {given.map(([name, text]) => (
                <Titled key={name} title={name} text={text} />
              ))}
            </div>
          )
        );
      })}
      {run.prepared.map((result, index) => (
        <div key={index}>
          <h3>Prepare</h3>
          <Result result={result} />
        </div>
      ))}
      <p class="soft hint">
        Select a step to see its brief and output. <kbd>j</kbd> and <kbd>k</kbd> move between steps, and <kbd>Esc</kbd>{" "}
        comes back here.
      </p>
    </section>
  );
}
