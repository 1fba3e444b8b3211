// Each loop, round by round: why a round did not pass, and the review issues that it opened and fixed.
import { count } from "../../../base/text/amounts.js";
import type { BodyView, StepView } from "../model.js";
import { lengthOf } from "./format.js";
import { Issues, tally } from "./issues.js";
import { Badge, roundStatus } from "./status.js";
import { roundsOf, timeOf, useScene } from "./tree.js";
import { usePaged } from "./widgets.js";

export function Rounds() {
  const { spots } = useScene();
  const loops = [...spots.values()].filter(({ step, body }) => !body && roundsOf(step).length > 0);
  const { shown, more } = usePaged(loops, 10);
  return (
    <>
      {shown.map(({ step }) => (
        <Loop key={step.key} loop={step} />
      ))}
      {more}
    </>
  );
}

function Loop({ loop }: { loop: StepView }) {
  const { linkTo, selected, now } = useScene();
  const rounds = roundsOf(loop);
  const { shown, more } = usePaged(rounds, 50);
  return (
    <div class="card loop">
      <h2>
        {loop.name ?? loop.id} <span class="mono soft">{loop.key}</span>{" "}
        <span class="soft">{count(rounds.filter(({ dropped }) => !dropped).length, "round")}</span>
      </h2>
      {shown.map((round) => (
        <div key={round.key} class="round">
          <a class="round-top" href={linkTo(round.key)} aria-current={selected?.key === round.key}>
            <strong>Round {round.round}</strong>
            {round.dropped && <span class="tag">taken back</span>}
            <RoundBadge round={round} loop={loop} />
            <span class="reason">{round.verdict?.reason}</span>
            <span class="soft">
              {[round.issues && tally(round.issues), lengthOf(timeOf(round.steps, now))].filter(Boolean).join(" · ")}
            </span>
          </a>
          {round.issues && <Issues issues={round.issues} />}
        </div>
      ))}
      {more}
    </div>
  );
}

export function RoundBadge({ round, loop }: { round: BodyView; loop: StepView }) {
  const word = round.verdict && (round.verdict.passed ? "passed" : "did not pass");
  return <Badge status={roundStatus(round, loop)} word={word} />;
}
