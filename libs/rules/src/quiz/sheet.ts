import type { Setup, SheetRow } from '@arcade/engine';
import { textsIn } from '@arcade/engine/texts';
import { type Options, pointsFor, type QuizState } from './state';

const COLUMNS = ['number', 'question', 'answer', 'rightAnswer', 'isRight', 'points', 'time'] as const;

/** A row for each seat and each question that was asked. One that the match was stopped at has no points. */
export function sheet({ phase, past, picks, totals }: QuizState, { options }: Setup<Options, number>): SheetRow[] {
  const asked = phase === 'ask' && picks.some(Boolean) ? [...past, picks] : past;
  const headings = COLUMNS.map((column) => [column, textsIn(options.language).line(`sheet.${column}`)] as const);
  return totals.flatMap((_, seat) =>
    options.questions.slice(0, asked.length).map(({ question, answers, right }, index) => {
      const pick = asked[index]?.[seat] ?? null;
      const values = {
        number: index + 1,
        question,
        answer: pick && answers[pick[0]],
        rightAnswer: answers[right],
        // As a number, which a spreadsheet can add up.
        isRight: Number(pick?.[0] === right),
        points: index < past.length ? pointsFor(pick, index, options) : null,
        time: pick?.[1],
      };
      return {
        seat,
        cells: Object.fromEntries(headings.map(([column, heading]) => [heading, values[column] ?? null])),
      };
    }),
  );
}
