// One step in full.
import { useState } from "preact/hooks";
import type { AttemptView, DecisionView, ResultView, StepView } from "../model.js";
import { LiveActivity, StoredActivity } from "./activity.js";
import { RedoControls, SteerControls } from "./decide.js";
import { lengthOf, moment, spending } from "./format.js";
import { Issues, tally } from "./issues.js";
import { hrefOf } from "./route.js";
import { Icon, roundStatus } from "./status.js";
import { Text, Titled } from "./text.js";
import { labelOf, type Spot, spanOf, timeOf, useScene } from "./tree.js";
import { Facts, usePaged } from "./widgets.js";

export function StepDetails({ spot: { step, siblings } }: { spot: Spot }) {
  const { run, now } = useScene();
  const [chosen, choose] = useState<number>();
  const attempt = step.attempts.find(({ number }) => number === chosen) ?? step.attempts.at(-1);
  const span = spanOf([step], now);
  const after = new Set(step.after);
  const links = (steps: StepView[]) => steps.length > 0 && <StepLinks steps={steps} />;
  return (
    <>
      {step.name && <p>{step.name}</p>}
      {step.reason && step.reason !== attempt?.error && (
        <p class={`remark-box is-${step.status}`}>
          {step.status === "skipped" && "Skipped: "}
          {step.reason}
        </p>
      )}
      {step.caveats && <p class="remark-box is-paused">Caveat: {step.caveats.join("; ")}</p>}
      <Facts
        rows={[
          ["Type", [step.type, step.actor].filter(Boolean).join(" · ")],
          ["Started", span && moment(span.from)],
          [
            step.attempts.length > 0 ? "Took" : "Waited",
            span && `${lengthOf(timeOf([step], now))}${step.critical ? ", on the critical path" : ""}`,
          ],
          [
            "Files",
            step.changedFiles && (
              <a
                key="changes"
                class="link"
                href={hrefOf({ run: run.name, tab: "changes", at: step.key, of: step.key })}
              >
                See its changes
              </a>
            ),
          ],
          ["After", links(siblings.filter(({ id }) => after.has(id)))],
          ["Before", links(siblings.filter((other) => other.after.includes(step.id)))],
        ]}
      />
      <Titled title="Question" text={step.waits?.at(-1)?.prompt} />
      <Decisions decisions={run.decisions.filter(({ key }) => key === step.key)} />
      {step.issues && (
        <>
          <h3>Review issues: {tally(step.issues)}</h3>
          <Issues issues={step.issues} />
        </>
      )}
      {step.attempts.length > 1 && (
        <>
          <h3>Attempts</h3>
          <div class="toolbar">
            {step.attempts.map((one) => (
              <button key={one.number} type="button" aria-pressed={one === attempt} onClick={() => choose(one.number)}>
                <Icon status={one.status} /> {one.number}
                {one.via && ` · ${one.via}`}
              </button>
            ))}
          </div>
        </>
      )}
      {attempt && <Attempt key={attempt.number} attempt={attempt} step={step} />}
      <Titled title="As written" text={step.source} folded={attempt?.isUnrecorded} />
      <RedoControls step={step} />
    </>
  );
}

function Attempt({ attempt, step }: { attempt: AttemptView; step: StepView }) {
  const { now, linkTo } = useScene();
  const { from, number, spent, exitCode, bodies = [], status, sandboxed } = attempt;
  const rounds = bodies.filter(({ round }) => round !== undefined);
  return (
    <>
      <Facts
        rows={[
          ["This one took", step.attempts.length > 1 && lengthOf(timeOf([{ ...step, attempts: [attempt] }], now))],
          ["Reused", attempt.inherited && "from the run that this is a fork of"],
          ["Sandbox", sandboxed !== undefined && (sandboxed ? "confined" : "not confined")],
          ["Used", spent && spending(spent)],
          ["Exit code", exitCode],
        ]}
      />
      <Result result={attempt} />
      {attempt.isUnrecorded && (
        <LiveActivity step={step.key} attempt={number} since={status === "running" ? from : undefined} />
      )}
      {attempt === step.attempts.at(-1) && <SteerControls step={step} />}
      {bodies.length > 0 && <h3>{rounds.length > 0 ? "Rounds" : "Steps"}</h3>}
      {rounds.length === 0 && <StepLinks steps={bodies.flatMap(({ steps }) => steps)} />}
      {rounds.map((round) => (
        <a key={round.key} class="line" href={linkTo(round.key)}>
          <Icon status={roundStatus(round, step)} /> Round {round.round}{" "}
          <span class="soft">{round.verdict?.reason}</span>
        </a>
      ))}
    </>
  );
}

export function Result({ result }: { result: ResultView }) {
  const { error, notes, refusals, output, stderr, command, brief, activity, transcript } = result;
  return (
    <>
      {error && <p class="remark-box is-failed">{error}</p>}
      {notes?.map((note) => (
        <p key={note} class="remark-box is-skipped">
          {note}
        </p>
      ))}
      {refusals && <h3>Refused by the sandbox</h3>}
      {refusals?.map((refusal) => (
        <p key={refusal} class="remark-box is-escalated refused">
          {refusal}
        </p>
      ))}
      <Titled title="Output" text={output} atEnd={error !== undefined} />
      <Titled title="Log (stderr)" text={stderr} atEnd={error !== undefined} />
      <Titled title="Command" text={command} />
      <StoredActivity text={activity} folded={!brief} />
      <Titled title="Brief" text={brief} />
      <Titled title="Transcript" text={transcript} folded />
    </>
  );
}

export function StepLinks({ steps }: { steps: StepView[] }) {
  const { spots, linkTo } = useScene();
  const { shown, more } = usePaged(steps, 40);
  return (
    <span class="tags">
      {shown.map(({ key, id, status }) => {
        const spot = spots.get(key);
        return (
          <a key={key} class="button small" href={linkTo(key)} title={key}>
            <Icon status={status} /> <span class="clip">{spot ? labelOf(spot) : id}</span>
          </a>
        );
      })}
      {more}
    </span>
  );
}

export function Decisions({ decisions }: { decisions: DecisionView[] }) {
  const { linkTo, selected } = useScene();
  if (decisions.length === 0) return null;
  return (
    <>
      <h3>Decisions</h3>
      <ul class="decisions">
        {decisions.map(({ key, choice, by, via, at, text }, index) => (
          <li key={index}>
            <p>
              <strong>{by}</strong> chose <span class="tag">{choice}</span>
              {key && key !== selected?.key && (
                <>
                  {" at "}
                  <a class="link" href={linkTo(key)}>
                    {key}
                  </a>
                </>
              )}
            </p>
            <p class="soft">
              {moment(at)} · {via}
            </p>
            {text && <Text text={text} />}
          </li>
        ))}
      </ul>
    </>
  );
}
