// What a request's `from` and `to` mean.
import { problem } from '@arcade/protocol/http/problem';
import type { Period, TimeRange } from '@arcade/protocol/http/scores';
import { Refusal } from '@arcade/service/http/refusal';
import { DateTime } from 'luxon';
import { ALL_TIME } from '../boards/boards';
import { firstMomentOf } from '../boards/periods';
import type { Span } from '../tables';

/** A date, a time and an offset. Luxon alone would also take "18:00" for today, "1800" for a year, and "+99:00". */
const MOMENT = /^(\d{4}-?\d\d-?\d\d)(?:[T ]([\d:.,]+)(Z|[-+ ](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$/i;

function momentOf(name: keyof TimeRange, text: string, zone: string): number {
  const [, date = '', time = '00:00', offset = ''] = MOMENT.exec(text) ?? [];
  // A plus sign that was not escaped in the address arrives as a space.
  const moment = DateTime.fromISO(`${date}T${time}${offset.replace(' ', '+')}`, { zone });
  if (moment.isValid) return offset ? moment.toMillis() : firstMomentOf(moment);
  throw new Refusal(
    400,
    `${name} must be a date or a time in ISO 8601, such as 2027-06-30, 2027-06-30T18:00 or 2027-06-30T18:00:00+02:00.`,
    problem('range.not-a-time', { given: `${name}=${text}` }),
  );
}

export interface AskedRange {
  span: Span;
  /** For the answer: the ends that were given, in UTC. */
  ends: TimeRange;
}

/** Nothing, if neither end is given. */
export function rangeOf(
  { from, to, period = 'all' }: TimeRange & { period?: Period },
  zone: string,
): AskedRange | undefined {
  if (from === undefined && to === undefined) return undefined;
  if (period !== 'all') throw new Refusal(400, `from and to take the place of period. Leave out period=${period}.`);
  const since = from === undefined ? undefined : momentOf('from', from, zone);
  const until = to === undefined ? undefined : momentOf('to', to, zone);
  const ends = { from: inUtc(since), to: inUtc(until) };
  if (since !== undefined && until !== undefined && since >= until) {
    const message = `from must be before to, which is excluded. They are ${ends.from} and ${ends.to}.`;
    throw new Refusal(400, message, problem('range.backwards'));
  }
  return { span: { since: since ?? ALL_TIME.since, until: until ?? ALL_TIME.until }, ends };
}

const inUtc = (at: number | undefined): string | undefined =>
  at === undefined ? undefined : new Date(at).toISOString();
