// A line of the write-ahead log is an event with its checksum as the last field. Format 1 had no checksum.
import { crc32 } from "node:zlib";
import { isRecord, parseJson } from "../../workflow/language/values.js";

const CHECKSUM = /,"crc":"([0-9a-f]{8})"\}$/;
const checksumOf = (json: string) => crc32(json).toString(16).padStart(8, "0");

export function toLogLine(json: string): string {
  return `${json.slice(0, -1)},"crc":"${checksumOf(json)}"}`;
}

/** The event's JSON, or nothing if the line is not as it was written. */
export function fromLogLine(line: string): string | undefined {
  const match = CHECKSUM.exec(line);
  if (!match) return isRecord(parseJson(line)) ? line : undefined;
  const json = `${line.slice(0, match.index)}}`;
  return checksumOf(json) === match[1] ? json : undefined;
}

/** Whether the text after the log's last line break is a whole line that lost its own, which no crash leaves. */
export function lostItsLineBreak(tail: string): boolean {
  const line = tail.slice(0, -1);
  return CHECKSUM.test(line) && fromLogLine(line) !== undefined;
}
