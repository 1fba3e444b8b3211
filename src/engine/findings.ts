// Steps' results as a model or a merge is given them.
import { asText } from "../workflow/language/values.js";
import { dataOf, outputOf, resultOf } from "./outputs.js";
import { evidenceOf } from "./rounds.js";
import { effectiveAction } from "./shape.js";
import { childInstances, type EngineContext, type Instance, lastAttempt } from "./state.js";
import type { Finding } from "./task.js";

/** A `parallel` gives one for each of its steps. */
export function findingsOf(engine: EngineContext, instance: Instance): Finding[] {
  const children = childInstances(instance);
  const { type } = effectiveAction(instance.step, lastAttempt(instance)?.via);
  if (type === "parallel" && children.length > 0) return children.flatMap((child) => findingsOf(engine, child));
  const output = instance.end?.status === "failed" ? evidenceOf(engine, instance) : asText(outputOf(engine, instance));
  if (output === "" || instance.end?.status === "skipped") return [];
  const data = resultOf(instance)?.data === undefined ? undefined : dataOf(engine, instance);
  const isPass = type === "gate" && !resultOf(instance)?.error && data === undefined;
  return [{ step: instance.step.id, output, data, isPass }];
}
