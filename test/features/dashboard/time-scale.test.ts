import { expect, test } from "vitest";
import { timeScale } from "../../../src/features/dashboard/page/time-scale.ts";

const DAY = 86_400_000;

test("a day's wait between two minutes of work takes a tenth of their width", () => {
  const [first, second] = [
    { from: 0, to: 60_000 },
    { from: DAY, to: DAY + 60_000 },
  ];
  const { place, momentAt, squeezed } = timeScale({ from: 0, to: second.to }, [second, first]);
  expect(squeezed).toEqual([{ from: 60_000, to: DAY }]);
  expect([0, 60_000, DAY, second.to].map((at) => Math.round(place(at) * 22))).toEqual([0, 10, 12, 22]);
  for (const at of [0, 30_000, DAY / 2, DAY + 30_000]) expect(momentAt(place(at))).toBeCloseTo(at, 2);
});

test("a run that has only waited, or has only just begun, still has a scale", () => {
  expect(timeScale({ from: 5, to: 5 }, []).place(5)).toBe(0);
  expect(timeScale({ from: 0, to: DAY }, []).place(DAY)).toBe(1);
});
