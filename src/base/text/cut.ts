/** The last line of a patch that is not whole. */
export const CUT = "[... the rest is cut ...]";
