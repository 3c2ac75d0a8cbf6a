import type { EntrantNews } from '@arcade/protocol/http/contests';
import type { Texts } from '../shell/texts';
import { isolated, timeText } from './words';

export const isWanted = ({ state, call }: EntrantNews): boolean => state === 'called' && call?.isHere === false;

/** What an entrant should do or know now: a headline, and a line under it. */
export function headlineOf(t: Texts, news: EntrantNews): [headline: string, detail?: string] {
  const { state, contest, call, ahead, waitMinutes, rank, score, followedBy } = news;
  const box = isolated(call?.boxName ?? '');
  switch (state) {
    case 'entered':
      return [
        t('contest.news.entered'),
        contest.startsAt
          ? t('contest.starts', { moment: timeText(t, contest.startsAt) })
          : t('contest.news.host-starts'),
      ];
    case 'queued':
      return [
        t('contest.news.ahead', { ahead: ahead ?? 0, format: contest.format }),
        waitMinutes === null ? undefined : t('contest.news.wait', { minutes: waitMinutes }),
      ];
    case 'called':
      return isWanted(news) ? [t('contest.news.go', { box })] : [t('contest.news.here', { box })];
    case 'playing':
      return [t('contest.news.playing')];
    case 'awaiting-opponent':
      return [t('contest.news.through'), t('contest.news.awaiting-opponent')];
    case 'withdrawn':
      return [t('contest.news.withdrawn')];
    case 'out':
    case 'done':
      if (contest.format === 'best-score' && score === null) return [t('contest.news.no-score')];
      if (contest.state === 'finished')
        return [rank === 1 && !followedBy ? t('contest.news.won') : t('contest.news.final', { rank })];
      return state === 'out' ? [t('contest.news.out'), t('contest.news.rank', { rank })] : [t('contest.news.done')];
  }
}

/** Their opponent, their score, and whether they go on. */
export function factsOf(t: Texts, news: EntrantNews): string[] {
  const { state, contest, opponent, rank, score, triesLeft, followedBy, isQualified } = news;
  const [isOver, isIn] = [contest.state === 'finished', state !== 'withdrawn'];
  const hasScore = contest.format === 'best-score' && score !== null;
  return [
    opponent !== null && t('contest.news.against', { opponent: isolated(opponent) }),
    hasScore && t('contest.news.best', { score }),
    hasScore && !isOver && t('contest.news.rank', { rank }),
    !isOver && isIn && !!triesLeft && t('contest.news.tries-left', { count: triesLeft }),
    followedBy !== null &&
      isIn &&
      (hasScore || isOver) &&
      t(isQualified ? 'contest.news.qualified' : 'contest.news.not-qualified', { isOver }),
  ].flatMap((fact) => fact || []);
}
