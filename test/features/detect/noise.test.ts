import { expect, test } from "vitest";
import { movesOf } from "../../../src/features/detect/moves.js";
import { repeatedSequences } from "../../../src/features/detect/sequences.js";
import { repeatedTasks } from "../../../src/features/detect/tasks.js";
import { noise, repeatedTask, toolSequence } from "./month.js";

function habitsIn(turns) {
  const activities = turns
    .map(({ at, text, calls }, index) => {
      const moves = calls.flatMap(({ name, input }) => movesOf(name, input, "/repo"));
      return { source: "claude", id: `session-${index}`, at, text, moves };
    })
    .sort((one, other) => one.at - other.at);
  return [...repeatedTasks(activities), ...repeatedSequences(activities)].map(({ name }) => name);
}

test.each(Array.from({ length: 20 }, (_, seed) => seed))("month %i holds the planted habits and no others", (seed) => {
  const { turns } = noise(seed);
  expect(habitsIn(turns)).toEqual([]);
  expect(habitsIn([...turns, ...repeatedTask, ...toolSequence])).toEqual([
    "summarise-open-support-tickets",
    "auto-mkdir-tar-upload",
  ]);
});

test("three times are enough, with no other history", () => {
  expect(habitsIn([...repeatedTask.slice(0, 3), ...toolSequence.slice(0, 3)])).toHaveLength(2);
  expect(habitsIn([...repeatedTask.slice(0, 2), ...toolSequence.slice(0, 2)])).toEqual([]);
});
