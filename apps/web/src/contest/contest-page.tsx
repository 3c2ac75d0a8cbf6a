import './contest.css';
import type { ScoresFeed } from '@arcade/protocol';
import type { Contest } from '@arcade/protocol/http/contests';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useState } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { ActionButton } from '../shell/actions';
import { useLive } from '../shell/live';
import { Awaiting } from '../shell/notices';
import { refresh } from '../shell/queries';
import { forgetErased } from '../shell/scores-feed';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';
import { type Entry, keepEntry, useEntries } from './entries';
import { contestQuery, isGone } from './feed';
import { MatchesCard } from './matches-card';
import { MissingContest } from './missing';
import { OwnNews } from './own-news';
import { contestPath, contestRoute } from './paths';
import { SignUp } from './sign-up';
import { StandingsList } from './standings-list';
import { useGoingOn } from './use-going-on';
import { outlineText, stateText, timeText } from './words';

/** Where the QR code leads. There may be a thousand of these, so each follows only its own entrants' news. */
export default function ContestPage({ id }: { id: string }): ReactNode {
  const query = useQuery(contestQuery(id));
  const contest = query.data;
  useLive<ScoresFeed>('/live/scores', ({ type }) => {
    if (type !== 'erased') return;
    forgetErased();
    void refresh('/api/contests');
  });
  if (isGone(query)) return <MissingContest />;
  if (!contest) return <Awaiting query={query} />;
  if (contest.id !== id) return <Redirect to={contestPath(contest.id)} replace />;
  return (
    <div className="contest-columns">
      <Own contest={contest} />
      <div className="stack">
        <Standings contest={contest} heardAt={query.dataUpdatedAt} />
        <MatchesCard contest={contest} />
      </div>
    </div>
  );
}

function Own({ contest }: { contest: Contest }): ReactNode {
  const t = useTexts();
  const [, navigate] = useLocation();
  const { id, name, state, followedBy } = contest;
  const entries = useEntries(id);
  const [isAdding, setAdding] = useState(false);
  const [calls, setCalls] = useState<Record<number, string | undefined>>({});
  const noteCall = useCallback(
    (entrant: number, words: string | undefined) => setCalls((others) => ({ ...others, [entrant]: words })),
    [],
  );
  useTitle(Object.values(calls).find(Boolean) ?? name);
  useGoingOn(contest, entries);

  const add = (entry: Entry): void => {
    keepEntry(entry);
    setAdding(false);
    // A qualifier waits on the page of the contest before, which has their news and brings them back at the start.
    if (entry.contest !== id) navigate(contestPath(entry.contest));
  };
  const takesNames = state !== 'finished' || followedBy !== null;

  return (
    <div className="stack">
      <div>
        <h1>
          <bdi>{name}</bdi> <span className="badge info">{stateText(t, contest)}</span>
        </h1>
        <p className="small muted">{outlineText(t, contest)}</p>
      </div>
      {entries.map((entry) => (
        <OwnNews key={entry.entrant} entry={entry} onCall={noteCall} />
      ))}
      {takesNames &&
        (isAdding || entries.length === 0 ? (
          <SignUp contest={contest} entries={entries} onEntry={add} />
        ) : (
          <button className="button" onClick={() => setAdding(true)}>
            {t('contest.another-person')}
          </button>
        ))}
      {followedBy && state === 'finished' && (
        <Link href={contestPath(followedBy)} className="button">
          {t('contest.to-knockout')}
        </Link>
      )}
    </div>
  );
}

function Standings({ contest, heardAt }: { contest: Contest; heardAt: number }): ReactNode {
  const t = useTexts();
  const { id, state, standings, qualifiers } = contest;
  const label = t(state === 'planned' ? 'contest.entrants' : 'stage.standings');
  return (
    <section className="card stack">
      <div className="row spread">
        <div>
          <h2>{label}</h2>
          <p className="small muted">{t('contest.as-of', { moment: timeText(t, heardAt) })}</p>
        </div>
        <ActionButton className="button small" action={() => refresh(contestRoute(id))}>
          {t('contest.update')}
        </ActionButton>
      </div>
      {standings.length + qualifiers.length === 0 && <p className="muted">{t('contest.nobody-yet')}</p>}
      {qualifiers.length > 0 && (
        <StandingsList contest={contest} label={t('contest.qualifiers')} standings={qualifiers} />
      )}
      <StandingsList contest={contest} label={label} standings={standings} />
    </section>
  );
}
