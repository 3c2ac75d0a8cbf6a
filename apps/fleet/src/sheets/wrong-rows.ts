import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';

export const PROBLEMS_TOLD = 10;

export interface WrongRow {
  row: number;
  refusal: Refusal;
}

/** One refusal for a file, with a line for each of its first wrong rows. */
export function refusalFor(wrongRows: WrongRow[]): Refusal {
  const told = wrongRows.slice(0, PROBLEMS_TOLD);
  const hasMore = wrongRows.length > PROBLEMS_TOLD;
  const lines = told.map(({ row, refusal }) => `Row ${row}: ${refusal.message}`);
  if (hasMore) lines.push('More rows are wrong after these.');
  const statuses = new Set(wrongRows.map(({ refusal }) => refusal.statusCode));
  const [status = 400] = statuses.size === 1 ? statuses : [];
  return new Refusal(status, ['Nothing was imported.', ...lines].join('\n'), {
    ...problem('sheet.wrong-rows', { count: told.length, hasMore: String(hasMore) }),
    rows: told.flatMap(({ row, refusal }) => (refusal.problem ? { row, ...refusal.problem } : [])),
  });
}
