import type { Contest } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { Countdown } from '../../contest/clock';
import { LongList } from '../../contest/long-list';
import { playersText } from '../../contest/words';
import { type TextId, useTexts } from '../../shell/texts';
import { type Corrected, PlayAgainButton } from './corrections';

interface Props {
  contest: Contest;
  heardAt: number;
  onCorrect: (match: Corrected) => void;
}

function whyNoCall({ next: [players], boxes }: Contest): TextId {
  if (!players) return 'contests.no-calls';
  return boxes.filter(({ hindrance }) => !hindrance).length < players.length
    ? 'contests.no-free-box'
    : 'contests.next-call';
}

/** Who is at which box, or wanted there, and who waits for one. */
export function CallsCard({ contest, heardAt, onCorrect }: Props): ReactNode {
  const t = useTexts();
  const { calls, next, bracket, format } = contest;
  const queued = bracket
    .flat()
    .filter(({ state }) => state === 'queued')
    .map(({ number, sides }) => ({ number, players: sides.flatMap((side) => side?.player ?? []) }));
  const winnerButton = (match: Corrected): ReactNode => (
    <button
      className="button small"
      aria-label={t('contests.name-winner.label', { number: match.number })}
      onClick={() => onCorrect(match)}
    >
      {t('contests.name-winner')}
    </button>
  );

  return (
    <section className="card stack">
      <h2>{t('contests.calls')}</h2>
      {calls.length === 0 && <p className="muted">{t(whyNoCall(contest))}</p>}
      <LongList
        label={t('contests.calls')}
        items={calls}
        namesOf={({ players, boxNames }) => [...players, ...boxNames]}
      >
        {({ match: number, players, boxNames, here, waiting, forfeitInS }) => (
          <li key={number}>
            <div className="contest-result">
              {players.map((player, side) => (
                <p key={side}>
                  <span>
                    <bdi>{player}</bdi> → <bdi>{boxNames[side]}</bdi>
                  </span>
                  {waiting && !here[side] ? (
                    <span className="badge warn">
                      {t('contest.entrant.called')} <Countdown seconds={forfeitInS} heardAt={heardAt} />
                    </span>
                  ) : (
                    <span className="badge good">{t(waiting ? 'contests.is-here' : 'contest.entrant.playing')}</span>
                  )}
                </p>
              ))}
            </div>
            <div className="row">
              <PlayAgainButton contest={contest} match={{ number, players }} />
              {format === 'knockout' && winnerButton({ number, players })}
            </div>
          </li>
        )}
      </LongList>
      {next.length > 0 && (
        <p className="small muted">{t('contest.next', { players: next.map(playersText).join(' · ') })}</p>
      )}
      {queued.length > 0 && (
        <details>
          <summary>{t('contests.queued', { count: queued.length })}</summary>
          <div className="stack contests-folded">
            <LongList
              label={t('contests.queued', { count: queued.length })}
              items={queued}
              namesOf={({ players }) => players}
            >
              {(match) => (
                <li key={match.number}>
                  <div>{playersText(match.players)}</div>
                  {winnerButton(match)}
                </li>
              )}
            </LongList>
          </div>
        </details>
      )}
    </section>
  );
}
