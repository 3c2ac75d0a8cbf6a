import type { Contest, ContestSummary, NewContest } from '@arcade/protocol/http/contests';
import { contestRoute } from '../../contest/paths';
import type { Call } from '../../shell/api';
import { operatorApi } from '../../shell/operator';
import { operatorQuery, refresh } from '../../shell/queries';
import type { Texts } from '../../shell/texts';

export const CONTESTS_PAGE = '/console/contests';
export const LONGEST_NAME = 80;
export const DEFAULT_QUALIFIERS = 8;

export const pageOfContest = (id: string): string => `${CONTESTS_PAGE}/${id}`;

/** They start and end by themselves. */
export const contestsQuery = { ...operatorQuery<ContestSummary[]>('/api/contests'), refetchInterval: 10_000 };

export async function changeContest(id: string, path: string, call: Call): Promise<void> {
  await operatorApi(contestRoute(id) + path, call);
  await refresh('/api/contests');
}

export const addContest = (body: Partial<NewContest>): Promise<Contest> =>
  operatorApi<Contest>('/api/contests', { method: 'POST', body });

/** The same game on the same boxes, for the top of a best-score contest. */
export function addKnockoutAfter(t: Texts, contest: Contest, top: number): Promise<Contest> {
  const { id, game, options, boxes, noShowAfterS } = contest;
  const name = t('contests.knockout-name', { name: contest.name });
  return addContest({
    name: name.length > LONGEST_NAME ? contest.name : name,
    format: 'knockout',
    game,
    options,
    boxes: boxes.filter(({ hindrance }) => hindrance !== 'deleted').map((box) => box.id),
    noShowAfterS,
    seededFrom: { contest: id, top },
  });
}
