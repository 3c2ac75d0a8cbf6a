// Boards between two moments. The server alone judges `from` and `to`, so the pages pass them on as they were written.
import type { BoardIndex, TimeRange } from '@arcade/protocol/http/scores';
import { api, ApiError, type Params, withQuery } from '../shell/api';
import type { ApiQuery } from '../shell/queries';
import type { Texts } from '../shell/texts';

/** Nothing, if the address has neither end. */
export function rangeIn(params: URLSearchParams): TimeRange | undefined {
  const [from, to] = ['from', 'to'].map((name) => params.get(name) || undefined);
  return from || to ? { from, to } : undefined;
}

export interface Listing {
  /** Of the periods, which also says whether a site has ever had a score. */
  index: BoardIndex;
  ofRange?: BoardIndex;
  /** Why there is no such range. It is no failure of the query, which would come and go with each refresh. */
  refusal?: ApiError;
}

export function listingQuery(scope: Params, range: TimeRange | undefined): ApiQuery<Listing> {
  const indexOf = (params: Params): Promise<BoardIndex> => api(withQuery('/api/leaderboards', params));
  const queryFn = async (): Promise<Listing> => {
    const index = await indexOf(scope);
    try {
      return { index, ofRange: range && (await indexOf({ ...scope, ...range })) };
    } catch (error) {
      if (error instanceof ApiError && error.status === 400) return { index, refusal: error };
      throw error;
    }
  };
  return { queryKey: [...'/api/leaderboards'.split('/'), { ...scope, ...range }, 'listing'], queryFn };
}

/** What a clock in that zone shows, as a date-time field holds it: 2027-06-30T18:00. */
export function wallClock(at: string | number, timeZone: string): string {
  const date = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
  const format = new Intl.DateTimeFormat('en', {
    ...date,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZone,
  });
  const parts = Object.fromEntries(format.formatToParts(new Date(at)).map(({ type, value }) => [type, value]));
  return `${parts.year?.padStart(4, '0')}-${parts.month}-${parts.day}T${parts.hour}:${parts.minute}`;
}

/** Such as "30 Jun 2027, 18:00 – 23:00". Whole days go without their times, and end with the last that is included. */
export function rangeName(t: Texts, { from, to, timeZone }: TimeRange & { timeZone: string }): string {
  const isWholeDays = [from, to].every((end) => !end || wallClock(end, timeZone).endsWith('T00:00'));
  const time = isWholeDays ? {} : ({ hour: 'numeric', minute: '2-digit' } as const);
  const style = { day: 'numeric', month: 'short', year: 'numeric', ...time, timeZone } as const;
  if (!from || !to) return t(from ? 'range.since' : 'range.before', { moment: t.intl.formatDate(from ?? to, style) });
  const end = Date.parse(to) - (isWholeDays ? 1 : 0);
  return t.intl.formatDateTimeRange(new Date(from), new Date(end), style);
}
