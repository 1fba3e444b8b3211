// A bound script with its values put in, for people to read. It is never run.
import { shellQuoted } from "../../../base/text/plain.js";

/** A variable as bind.ts writes it: in a single-quoted text, as a word of its own, or in double quotes. */
const BOUND = /'"\$\{BATON_VALUE_(\d+)\}"\$?'|"\$\{BATON_VALUE_(\d+)\}"|\$\{BATON_VALUE_(\d+)\}/g;
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

export function filledScript(script: string, values: string[]): string {
  return script.replace(BOUND, (whole, inSingle?: string, word?: string, inDouble?: string) => {
    const value = values[Number(inSingle ?? word ?? inDouble)];
    if (value === undefined) return whole;
    return word === undefined || PLAIN_WORD.test(value) ? value : shellQuoted(value);
  });
}
