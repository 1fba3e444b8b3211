// What an Actions file lets its jobs do, read from its text, so that files of any two releases can be compared.
import { parseDocument } from "yaml";
import { isRecord } from "../language/values.js";

export interface FilePowerChange {
  path: string;
  gained: string[];
  lost: string[];
}

export function compareFilePowers(path: string, before = "", after = ""): FilePowerChange {
  const [old, now] = [powersIn(before), powersIn(after)];
  return { path, gained: now.filter((one) => !old.includes(one)), lost: old.filter((one) => !now.includes(one)) };
}

function powersIn(text: string): string[] {
  const document = parseDocument(text, { logLevel: "silent" });
  const file = fieldsOf(document.errors.length > 0 ? undefined : document.toJS());
  const jobs = Object.values(fieldsOf(file.jobs)).map(fieldsOf);
  const powers = [
    ...Object.keys(fieldsOf(file.on)).map((event) => `trigger ${event}`),
    ...jobs.flatMap(({ permissions }) =>
      Object.entries(fieldsOf(permissions)).map(([scope, level]) => `permission ${scope}: ${level}`),
    ),
    ...[...text.matchAll(/\bsecrets\.(\w+)/g)].map(([, name]) => `secret ${name}`),
    ...jobs.flatMap(({ environment }) =>
      environment ? `environment ${fieldsOf(environment).name ?? environment}` : [],
    ),
  ];
  return [...new Set(powers)];
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}
