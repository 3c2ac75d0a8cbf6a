import type { EntrantFeed, EntrantNews } from '@arcade/protocol/http/contests';
import { type ReactNode, useEffect, useState } from 'react';
import { ActionButton } from '../shell/actions';
import { api } from '../shell/api';
import { confirmFirst } from '../shell/confirm';
import { useLive } from '../shell/live';
import { Loading } from '../shell/notices';
import { refresh } from '../shell/queries';
import { useTexts } from '../shell/texts';
import { Countdown } from './clock';
import { type Entry, forgetEntry, keepEntry } from './entries';
import { factsOf, headlineOf, isWanted } from './news-words';
import { contestRoute } from './paths';

const VIBRATION_MS = [400, 150, 400, 150, 400];

/** What makes the standings below worth getting again. */
const milestoneOf = ({ contest, followedBy, tries, triesLeft, score, state }: EntrantNews): string =>
  JSON.stringify([contest.state, followedBy, tries, triesLeft, score, state === 'withdrawn']);

interface Props {
  entry: Entry;
  /** Gets the words of a call for as long as it waits for this entrant. */
  onCall: (entrant: number, words: string | undefined) => void;
}

/** Where one entrant stands, in letters that can be read at arm's length. */
export function OwnNews({ entry, onCall }: Props): ReactNode {
  const t = useTexts();
  const { contest, entrant, player, token } = entry;
  const [{ news, heardAt }, setHeard] = useState<{ news?: EntrantNews; heardAt: number }>({ heardAt: 0 });
  const status = useLive<EntrantFeed>(`/live/contests/${contest}/entrants/${entrant}`, (message) => {
    if (message.type === 'gone') {
      forgetEntry(entry);
      void refresh(contestRoute(contest));
    }
    if (message.type !== 'entrant') return;
    // A name that has been erased must not stay on the phone.
    if (message.entrant.player !== player) keepEntry({ ...entry, player: message.entrant.player });
    if (news && milestoneOf(news) !== milestoneOf(message.entrant)) void refresh(contestRoute(contest));
    setHeard({ news: message.entrant, heardAt: Date.now() });
  });
  const [headline, detail] = news ? headlineOf(t, news) : [];
  const callWords = news && isWanted(news) ? headline : undefined;

  useEffect(() => {
    if (!callWords) return;
    if ('vibrate' in navigator) navigator.vibrate(VIBRATION_MS);
    scrollTo(0, 0);
    onCall(entrant, callWords);
    return () => onCall(entrant, undefined);
  }, [callWords, entrant, onCall]);

  const leave = (): Promise<boolean> =>
    confirmFirst({
      title: t('contest.leave.title'),
      consequence: t('contest.leave.consequence'),
      label: t('contest.leave'),
      run: () => api(`${contestRoute(contest)}/leave`, { method: 'POST', body: { token } }),
    });
  const comeBack = (): Promise<unknown> =>
    api(`${contestRoute(contest)}/entrants`, { method: 'POST', body: { player } });
  const hasSay = token !== undefined && news?.contest.state !== 'finished';
  const mayLeave = hasSay && news?.state !== 'withdrawn' && news?.state !== 'out';

  return (
    <section className="card stack contest-news" data-is-wanted={callWords !== undefined} aria-label={player}>
      <h2>
        <bdi>{player}</bdi>
      </h2>
      {news ? (
        <div className="stack" role="status">
          <p className="contest-headline">{headline}</p>
          {detail && <p className="contest-detail">{detail}</p>}
          <div>
            {factsOf(t, news).map((fact) => (
              <p key={fact}>{fact}</p>
            ))}
          </div>
        </div>
      ) : (
        <Loading />
      )}
      {callWords && (
        <p className="contest-forfeit">
          <Countdown seconds={news?.call?.forfeitInS ?? null} heardAt={heardAt} /> {t('contest.news.forfeit')}
        </p>
      )}
      {news && status !== 'live' && <p className="notice warn">{t('contest.news.offline')}</p>}
      {!callWords && (news?.state === 'entered' || news?.state === 'queued') && (
        <p className="small muted">{t('contest.news.keep-open')}</p>
      )}
      {hasSay && news?.state === 'withdrawn' && <ActionButton action={comeBack}>{t('contest.come-back')}</ActionButton>}
      <button className="button small quiet" onClick={() => (mayLeave ? void leave() : forgetEntry(entry))}>
        {t(mayLeave ? 'contest.leave' : 'contest.forget')}
      </button>
    </section>
  );
}
