import type { Contest, ContestMatch } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { LongList } from './long-list';
import { ReplayLink } from './replay-link';
import { roundText } from './words';

interface Props {
  contest: Contest;
  /** What may be done with a match. */
  actionsFor?: (match: ContestMatch) => ReactNode;
}

/** The matches that are over, the latest first. A bye would only be in the way of those that were played. */
export function MatchesCard({ contest, actionsFor }: Props): ReactNode {
  const t = useTexts();
  const matches = contest.matches.filter(({ how }) => how !== 'bye').reverse();
  if (matches.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{t('contest.matches')}</h2>
      {contest.hidesReplays && <p className="small muted">{t('contest.replays-hidden')}</p>}
      <LongList label={t('contest.matches')} items={matches} namesOf={({ players }) => players}>
        {(match) => (
          // A pairing that was drawn is listed again under its number.
          <li key={`${match.number}/${match.how === 'draw' ? contest.matches.indexOf(match) : ''}`}>
            <Result contest={contest} match={match} />
            {actionsFor?.(match)}
          </li>
        )}
      </LongList>
    </section>
  );
}

function Result({ contest, match }: { contest: Contest; match: ContestMatch }): ReactNode {
  const t = useTexts();
  const { number, round, how, players, scores, winner } = match;
  const matchIds = contest.hidesReplays ? [] : match.matchIds;
  const together = matchIds.length > 1 && matchIds[0] === matchIds[1] ? matchIds[0] : null;
  return (
    <div className="contest-result">
      <p className="small muted">
        <span>
          {t('contest.match', { number })} · {roundText(t, contest, round)}
          {how !== 'played' && ` · ${t(`contest.how.${how}`)}`}
        </span>
        {together && <ReplayLink matchId={together} players={players} />}
      </p>
      {players.map((player, side) => {
        const [score, own] = [scores[side], !together && matchIds[side]];
        return (
          <p key={side}>
            <span>
              <bdi>{player}</bdi> {player === winner && <span className="badge good">{t('contest.winner')}</span>}
            </span>
            {typeof score === 'number' && <b className="number">{t.intl.formatNumber(score)}</b>}
            {own && <ReplayLink matchId={own} players={[player]} />}
          </p>
        );
      })}
    </div>
  );
}
