import { useState } from "preact/hooks";
import { lengthOf, seconds } from "./format.js";
import { Icon, roundStatus } from "./status.js";
import { type Scale, timeScale } from "./time-scale.js";
import { labelOf, lineageOf, needsALook, type Span, type Spot, spanOf, timeOf, useScene } from "./tree.js";
import { matches, Search, usePaged } from "./widgets.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const DEEPEST_INDENT = 6;

/** A round has a row. A body that is only a list of steps, or one item, has none. */
const hasRow = ({ body }: Spot) => !body || body.round !== undefined;

const FILTERS = {
  "All steps": () => true,
  "Critical path": ({ step }) => step.critical === true && (step.attempts.length > 0 || step.waits !== undefined),
  "Needs a look": ({ step, body }) =>
    !body && (needsALook(step) || step.caveats !== undefined || step.attempts.length > 1),
} satisfies Record<string, (spot: Spot) => boolean>;

export function Timeline() {
  const { run, spots, now } = useScene();
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState<(spot: Spot) => boolean>(() => FILTERS["All steps"]);
  const all = [...spots.values()].filter(hasRow);
  const words = (spot: Spot) => [spot.key, labelOf(spot), spot.step.name, spot.step.status].join(" ");
  const { shown, more } = usePaged(
    all.filter((spot) => filter(spot) && matches(query, words(spot))),
    200,
  );
  const whole = spanOf(run.steps, now) ?? { from: run.started, to: run.started };
  const acts = all.flatMap(({ step, body }) => (body ? [] : step.attempts.filter(({ bodies }) => !bodies)));
  const scale = timeScale(
    whole,
    acts.map(({ from, to = now }) => ({ from, to })),
  );
  return (
    <>
      <div class="toolbar">
        <Search label="Search steps" value={query} onChange={setQuery} />
        {Object.entries(FILTERS).map(([label, test]) => (
          <button key={label} type="button" aria-pressed={test === filter} onClick={() => setFilter(() => test)}>
            {label}
          </button>
        ))}
      </div>
      <div class="timeline card">
        <div class="row axis soft" aria-hidden="true">
          <span />
          <span class="track">
            {TICKS.map((tick) => (
              <span key={tick}>{seconds((scale.momentAt(tick) - whole.from) / 1000)}</span>
            ))}
          </span>
        </div>
        {shown.map((spot) => (
          <Row key={spot.key} spot={spot} scale={scale} />
        ))}
        {shown.length === 0 && <p class="cut">No step fits these filters.</p>}
        {more}
        <p class="legend soft">
          <span>
            <span class="diamond">◆</span> critical path, with solid bars
          </span>
          <span>
            <span class="bar wait" /> waiting for a person
          </span>
          {scale.squeezed.length > 0 && (
            <span>
              <span class="idle" /> no step acted: drawn narrow
            </span>
          )}
        </p>
      </div>
    </>
  );
}

function Row({ spot, scale }: { spot: Spot; scale: Scale }) {
  const { selected, linkTo, now } = useScene();
  const { key, step, body } = spot;
  const status = body ? roundStatus(body, step) : step.status;
  const span = spanOf(body?.steps ?? [step], now);
  const isCritical = step.critical && span !== undefined;
  const depth = Math.min(lineageOf(spot.parent).filter(hasRow).length, DEEPEST_INDENT);
  const over = ({ from, to = now }: Partial<Span> & { from: number }) => ({
    left: `${scale.place(from) * 100}%`,
    width: `${(scale.place(to) - scale.place(from)) * 100}%`,
  });
  return (
    <a class={isCritical ? "row critical" : "row"} href={linkTo(key)} title={key} aria-current={selected === spot}>
      <span class="label" style={{ paddingLeft: `${depth * 0.7}em` }}>
        <Icon status={status} />
        <span class={span ? "clip" : "clip soft"}>{labelOf(spot)}</span>
        {isCritical && (
          <span class="diamond" role="img" aria-label="on the critical path">
            ◆
          </span>
        )}
      </span>
      <span class="track">
        {scale.squeezed.map((idle) => (
          <span key={idle.from} class="idle" style={over(idle)} />
        ))}
        {body && span && <span class={`bar holder is-${status}`} style={over(span)} />}
        {!body &&
          step.attempts.map((attempt) => (
            <span
              key={attempt.number}
              class={`bar is-${attempt.status}${attempt.bodies ? " holder" : ""}`}
              style={over(attempt)}
            />
          ))}
        {!body && step.waits?.map((wait) => <span key={wait.from} class="bar wait" style={over(wait)} />)}
      </span>
      <span class="amount soft">{lengthOf(timeOf(body?.steps ?? [step], now))}</span>
    </a>
  );
}
