/** What one step took, once: in one round and for one item, with all its attempts. */
export interface Sample {
  /** `null` when the back end did not say. */
  tokens: number | null;
  apiCalls: number;
  seconds: number;
  /** USD. `null` when unknown. */
  cost: number | null;
}

/** What past runs tell estimates. Keys are step paths, such as `review/fix`. Rehearsals are left out. */
export interface History {
  /** How many runs were read. */
  runs: number;
  /** Of the steps that acted and succeeded. */
  samples: Map<string, Sample[]>;
  /** How many rounds a loop took, each time that it ended. */
  rounds: Map<string, number[]>;
  /** How many items a `for_each` had, each time. */
  items: Map<string, number[]>;
}

/** The higher of two middle values: a budget is better too large than too small. */
export function median(values: (number | null)[] | undefined): number | undefined {
  const known = (values ?? []).filter((value) => value !== null).sort((a, b) => a - b);
  return known[known.length >> 1];
}
