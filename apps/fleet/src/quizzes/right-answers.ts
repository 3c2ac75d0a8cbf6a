// A file may name the right answer by its text, its letter or its number. In a sum, "2" could be two of those.

export interface Marked {
  /** As the columns have them, so some may be empty. */
  answers: string[];
  right: string;
}

/** As in `b`, `Option 2`, `2.0` or `B. Venus`. */
const LABEL = /^(?:(?:answer|option|choice|r[ée]ponse|choix)\s*)?\(?([a-h]|[1-8])(?:[.,]0+|[.)](?: +(.+))?)?$/i;

const labelled =
  (labels: string) =>
  ({ answers, right }: Marked): number | undefined => {
    const [, label = '?', text] = LABEL.exec(right) ?? [];
    const index = labels.indexOf(label.toLowerCase());
    const answer = answers[index]?.toLowerCase();
    return answer && (text === undefined || text.toLowerCase() === answer) ? index : undefined;
  };

function byText({ answers, right }: Marked): number | undefined {
  const exact = answers.indexOf(right);
  const index = exact >= 0 ? exact : answers.findIndex((answer) => answer.toLowerCase() === right.toLowerCase());
  return right && index >= 0 ? index : undefined;
}

const READINGS = [byText, labelled('abcdefgh'), labelled('12345678')];

/** For each row, every answer that it could mean. Where one way of naming fits all the rows, the others are ruled out. */
export function meaningsOf(rows: Marked[]): number[][] {
  const readable = rows.filter((row) => READINGS.some((read) => read(row) !== undefined));
  const throughout = READINGS.filter((read) => readable.every((row) => read(row) !== undefined));
  const readings = throughout.length > 0 ? throughout : READINGS;
  return rows.map((row) => [...new Set(readings.flatMap((read) => read(row) ?? []))]);
}
