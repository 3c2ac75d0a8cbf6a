import type { Contest, ContestStanding } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { LongList } from './long-list';
import { ReplayLink } from './replay-link';

interface Props {
  contest: Contest;
  label: string;
  standings: ContestStanding[];
  /** Only a page that follows the whole contest can say who is called or playing. */
  isLive?: boolean;
  /** What may be done with an entrant. */
  actionsFor?: (standing: ContestStanding) => ReactNode;
}

export function StandingsList({ contest, label, standings, isLive, actionsFor }: Props): ReactNode {
  const t = useTexts();
  const [hasStarted, isKnockout] = [contest.state !== 'planned', contest.format === 'knockout'];
  return (
    <LongList label={label} items={standings} namesOf={({ player }) => [player]}>
      {(standing) => {
        const { entrant, rank, player, score, tries, state, matchId } = standing;
        const hasScore = score !== null && !(hasStarted && isKnockout);
        // In a knockout, a rank says little of those who are still in it.
        const hasRank = hasScore || (isKnockout && (state === 'out' || contest.state === 'finished'));
        const notes = [
          (state === 'withdrawn' || (contest.state === 'running' && (isLive || state === 'out'))) &&
            t(`contest.entrant.${state}`),
          hasStarted && !isKnockout && t('contest.tries-used', { used: tries, tries: contest.tries }),
        ];
        return (
          <li key={entrant}>
            {hasRank && <b className="contest-rank">{rank}</b>}
            <div>
              <bdi>{player}</bdi>
              <p className="small muted">{notes.filter(Boolean).join(' · ')}</p>
            </div>
            {hasScore && <b className="number">{t.intl.formatNumber(score)}</b>}
            {hasScore && matchId && !contest.hidesReplays && <ReplayLink matchId={matchId} players={[player]} />}
            {actionsFor?.(standing)}
          </li>
        );
      }}
    </LongList>
  );
}
