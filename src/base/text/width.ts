import { stripVTControlCharacters } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";

const ASCII = /^[ -~]*$/;

/**
 * The terminal columns that text takes: two for a Chinese character or an emoji, none for a colour or a combining mark.
 * Emoji joined into one picture are counted apart. The tables that know them take longer to load than Node does.
 */
export function widthOf(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of stripVTControlCharacters(text).replace(/[\p{Mn}\p{Me}\p{Cf}\p{Cc}]/gu, "")) {
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}
