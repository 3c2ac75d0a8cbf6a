/** What a terminal would obey: controls other than a tab or the end of a line, and marks that reorder text. */
const OBEYED = /(?!\t|\r?\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** A text with those written out, as in `\u001b`. JSON stays valid, and means the same. */
export function printable(text: string): string {
  return text.replace(OBEYED, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
