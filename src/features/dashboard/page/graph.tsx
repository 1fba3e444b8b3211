import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count } from "../../../base/text/amounts.js";
import type { BodyView, StepView } from "../model.js";
import { lengthOf } from "./format.js";
import { type Box, type Drawing, draw, type Opened } from "./layout.js";
import { Icon, roundStatus } from "./status.js";
import { bodiesOf, labelOf, lineageOf, needsALook, roundsOf, timeOf, useScene } from "./tree.js";

const MARGIN = 16;
/** Below this, labels cannot be read, so the graph scrolls instead until Fit is pressed. */
const SMALLEST_FIT = 0.7;
const ZOOM_STEP = 1.25;
/** Among more siblings than this, a container stays closed until it is asked for. */
const MOST_OPEN_SIBLINGS = 24;

type Toggle = (step: StepView, open: boolean) => void;

export function Graph() {
  const { run, selected } = useScene();
  const frame = useRef<HTMLDivElement>(null);
  const room = useWidth(frame) - 2 * MARGIN;
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const [chosenZoom, setZoom] = useState<number | "fit">();
  const around = lineageOf(selected).flatMap(({ body }) => body?.key ?? []);
  const aroundKey = around.join("\n");
  // Going to a step opens the containers around it, even those that were closed by hand.
  useLayoutEffect(() => {
    const holders = new Set(lineageOf(selected?.parent).map(({ key }) => key));
    setToggled((last) =>
      [...last].some(([key, open]) => !open && holders.has(key))
        ? new Map([...last].filter(([key, open]) => open || !holders.has(key)))
        : last,
    );
  }, [selected?.key]);
  const drawing = useMemo(
    () => (room > 0 ? draw(run.steps, openedBy(toggled, new Set(around)), room) : undefined),
    [run, toggled, aroundKey, room],
  );
  const fitting = Math.min(1, room / (drawing?.width ?? room));
  const zoom = chosenZoom === "fit" ? fitting : (chosenZoom ?? Math.max(SMALLEST_FIT, fitting));
  useLayoutEffect(() => {
    const view = frame.current;
    if (view) view.scrollLeft = (view.scrollWidth - view.clientWidth) / 2;
  }, [zoom, room]);
  const toggle: Toggle = ({ key }, open) => setToggled(new Map(toggled).set(key, open));
  return (
    <div class="graph card">
      <div class="zoom">
        <button type="button" aria-label="Zoom out" onClick={() => setZoom(Math.max(0.2, zoom / ZOOM_STEP))}>
          −
        </button>
        <button type="button" onClick={() => setZoom("fit")}>
          Fit
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => setZoom(Math.min(2, zoom * ZOOM_STEP))}>
          +
        </button>
      </div>
      {drawing?.asCells && (
        <p class="soft caption">
          {count(run.steps.length, "step")} are too many for arrows. Each cell is one, in the file's order. The timeline
          can search them.
        </p>
      )}
      <div class="canvas" ref={frame}>
        {drawing && (
          <div style={{ zoom }}>
            <Steps drawing={drawing} toggle={toggle} />
          </div>
        )}
      </div>
    </div>
  );
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return width;
}

/** `around` are the bodies that hold the selection. A loop shows that round, or else its latest. */
function openedBy(toggled: Map<string, boolean>, around: Set<string>): Opened {
  const isWorthOpening = (step: StepView): boolean =>
    needsALook(step) || step.type !== "workflow" || bodiesOf(step).some(({ steps }) => steps.some(holdsLoop));
  const holdsLoop = (step: StepView): boolean =>
    step.type === "loop" || bodiesOf(step).some(({ steps }) => steps.some(holdsLoop));
  return (step, siblings) => {
    const chosen = bodiesOf(step).find(({ key }) => around.has(key));
    const body = chosen ?? step.attempts.at(-1)?.bodies?.at(-1);
    if (!body) return [];
    if (!(toggled.get(step.key) ?? (chosen || (siblings <= MOST_OPEN_SIBLINGS && isWorthOpening(step))))) return [];
    return body.item === undefined
      ? [body]
      : (step.attempts.find(({ bodies }) => bodies?.includes(body))?.bodies ?? []);
  };
}

function Steps({ drawing, toggle }: { drawing: Drawing; toggle: Toggle }) {
  const { width, height, arrows, boxes, asCells } = drawing;
  return (
    <div class="steps" style={{ width: `${width}px`, height: `${height}px` }}>
      {arrows.length > 0 && (
        <svg class="arrows" width={width} height={height} aria-hidden="true">
          {arrows.map(({ from, to, path }) => (
            <path
              key={`${from.key} ${to.key}`}
              class={to.status === "skipped" || to.status === "pending" ? "untaken" : undefined}
              d={path}
            />
          ))}
        </svg>
      )}
      {boxes.map((box) =>
        asCells && !box.inside ? (
          <Cell key={`cell ${box.step.key}`} box={box} />
        ) : (
          <Node key={box.step.key} box={box} toggle={toggle} />
        ),
      )}
    </div>
  );
}

const placeOf = ({ x, y, width, height }: Box) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** Tab stops only at the cells that need a look; `j` and `k` reach the rest. */
function Cell({ box }: { box: Box }) {
  const { spots, selected, linkTo } = useScene();
  const { step } = box;
  const spot = spots.get(step.key);
  const label = `${spot ? labelOf(spot) : step.id}: ${step.status}`;
  const isBefore = selected?.siblings === spot?.siblings && selected?.step.after.includes(step.id);
  return (
    <a
      class={`cell is-${step.status}${isBefore ? " before" : ""}`}
      style={placeOf(box)}
      href={linkTo(step.key)}
      title={label}
      aria-label={label}
      aria-current={selected?.key === step.key}
      tabIndex={needsALook(step) ? 0 : -1}
    >
      <Icon status={step.status} silent />
    </a>
  );
}

function Node({ box, toggle }: { box: Box; toggle: Toggle }) {
  const { spots, selected, linkTo, now } = useScene();
  const { step, inside } = box;
  const spot = spots.get(step.key);
  const label = spot ? labelOf(spot) : step.id;
  return (
    <div class={`node is-${step.status}${inside ? " open" : ""}`} style={placeOf(box)}>
      <div class="face">
        <a href={linkTo(step.key)} title={step.name ?? label} aria-current={selected?.key === step.key}>
          <Icon status={step.status} />
          <span class="title clip">{label}</span>
          <Remark step={step} />
          <span class="soft">{lengthOf(timeOf([step], now))}</span>
        </a>
        {bodiesOf(step).length > 0 && (
          <button
            type="button"
            class="fold"
            aria-label={`Steps in ${label}`}
            aria-expanded={inside !== undefined}
            onClick={() => toggle(step, !inside)}
          />
        )}
      </div>
      {inside && <RoundChips loop={step} shown={inside.bodies[0]} />}
      {inside && (
        <div class="inside" style={{ top: `${inside.top}px` }}>
          <Steps drawing={inside} toggle={toggle} />
        </div>
      )}
    </div>
  );
}

/** A node's second line: a caveat if there is one, else what kind of step it is. */
function Remark({ step }: { step: StepView }) {
  const { type, actor, attempts, caveats } = step;
  const rounds = roundsOf(step).filter(({ dropped }) => !dropped).length;
  const items = type === "for_each" ? attempts.at(-1)?.bodies?.length : undefined;
  const tries = attempts.length > 1 && count(attempts.length, "attempt");
  const kind =
    (rounds > 0 && count(rounds, "round")) || (items && count(items, "item")) || (type !== "workflow" && actor) || type;
  const caveat = caveats?.join(" · ") ?? tries;
  return <span class={caveat ? "clip caveat" : "clip soft"}>{caveat || kind}</span>;
}

function RoundChips({ loop, shown }: { loop: StepView; shown: BodyView | undefined }) {
  const { linkTo } = useScene();
  return (
    <div class="chips">
      {roundsOf(loop).map((round) => (
        <a
          key={round.key}
          class={`chip is-${roundStatus(round, loop)}${round === shown ? " shown" : ""}`}
          href={linkTo(round.key)}
          aria-label={`Round ${round.round} of ${loop.id}: ${roundStatus(round, loop)}`}
        >
          <Icon status={roundStatus(round, loop)} silent />
          {round.round}
        </a>
      ))}
    </div>
  );
}
