// What a run needs of a person, and the words that move it on.
import type { Call, Move } from "../model.js";
import { boot } from "./data.js";
import { CallControls } from "./decide.js";
import { moment } from "./format.js";
import { hrefOf } from "./route.js";
import { Icon, type Status } from "./status.js";
import { Text } from "./text.js";
import { useScene } from "./tree.js";
import { Copy, OutsideLink, usePaged } from "./widgets.js";

export function Calls() {
  const { run } = useScene();
  const { shown, more } = usePaged(run.calls, 3);
  const waitStatus = run.status === "escalated" ? "escalated" : "paused";
  return (
    <>
      {shown.map((call) => (
        <CallCard
          key={call.wait ?? call.key ?? call.headline}
          call={call}
          status={call.kind === "wait" ? waitStatus : "failed"}
        />
      ))}
      {more}
      {run.status === "aborted" && run.reason && (
        <p class="card notice is-aborted">
          <Icon status="aborted" /> {run.reason}
        </p>
      )}
      {run.warnings.map((warning) => (
        <p key={warning} class="card notice prose is-paused">
          <Icon status="escalated" silent /> Warning: {warning}
        </p>
      ))}
    </>
  );
}

function CallCard({ call, status }: { call: Call; status: Status }) {
  const { run, linkTo } = useScene();
  const { shown, more } = usePaged(call.others ?? [], 4);
  const canDecide = boot.live && call.offers.length > 0;
  const isApproval = call.offers.some(({ choice }) => choice === "approve");
  const commands = <Moves moves={call.commands} />;
  return (
    <div class={`card call is-${status}`}>
      <div>
        <h2>
          <span>
            <Icon status={status} silent /> {call.headline}
          </span>
          {call.key && (
            <a class="link" href={linkTo(call.key)}>
              Show the step
            </a>
          )}
          {isApproval && (
            <a class="link" href={hrefOf({ run: run.name, tab: "changes" })}>
              See the changes
            </a>
          )}
        </h2>
        <Text text={call.prompt} />
        {shown.map(({ key, label, error }) => (
          <div key={key}>
            <a class="link line" href={linkTo(key)}>
              {label}
            </a>
            <Text text={error} />
          </div>
        ))}
        {more}
        {call.options && !canDecide && <p>Options: {call.options.join(", ")}</p>}
        {call.deadline !== undefined && <p>Until {moment(call.deadline)}</p>}
      </div>
      <div>
        {canDecide && <CallControls call={call} />}
        {canDecide && call.comments.length > 0 && (
          <p class="soft hint">A button goes on with the run on this machine, and a comment on GitHub.</p>
        )}
        {(call.place || call.comments.length > 0) && (
          <h3>
            {call.comments.length > 0 ? "In a comment on " : "On GitHub: "}
            {call.place ? <OutsideLink link={call.place} /> : "GitHub"}
          </h3>
        )}
        <Moves moves={call.comments} />
        {canDecide ? (
          <details class="terminal">
            <summary>In a terminal</summary>
            {commands}
          </details>
        ) : (
          call.commands.length > 0 && [<h3 key="title">In a terminal</h3>, commands]
        )}
      </div>
    </div>
  );
}

function Moves({ moves }: { moves: Move[] }) {
  return (
    <ul class="moves">
      {moves.map(({ text, effect }) => (
        <li key={text}>
          <code>{text}</code>
          <span class="soft">{effect}</span>
          <Copy text={text} what={text} />
        </li>
      ))}
    </ul>
  );
}
