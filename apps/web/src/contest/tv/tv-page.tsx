import '../../stage/arena.css';
import './tv.css';
import type { Contest } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { SoundSwitch } from '../../box/sound-switch';
import { durationText } from '../../shell/formats';
import { FullScreenButton } from '../../shell/full-screen';
import { useSuggestedLanguage } from '../../shell/language';
import { Awaiting } from '../../shell/notices';
import { PixelText } from '../../shell/pixel-text';
import { failureOf } from '../../shell/queries';
import { type Texts, useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { useUnattended } from '../../shell/use-unattended';
import { Podium } from '../../stage/podium';
import { shrunkToFit } from '../../stage/text-size';
import { stopwatchText, useArcadeNow } from '../clock';
import { isGone, useFollowingKnockout, useLiveContest } from '../feed';
import { MissingContest } from '../missing';
import { tvPath } from '../paths';
import { isolated, playersText, stateText } from '../words';
import { placedOf } from './leaders';
import { Gathering, UnderWay } from './scenes';

const DAY_MS = 86_400_000;
/** In its own em, between the game and the time. */
const NAME_WIDTH = 15;
/** In its own em too. */
const [NOTICE_WIDTH, SMALLEST_NOTICE] = [33, 0.8];

/** What a TV shows of a contest, from the first sign-up to the podium of the knockout that follows it. */
export default function ContestTv({ id }: { id: string }): ReactNode {
  const t = useTexts();
  const { query, isLive } = useLiveContest(id);
  const contest = query.data;
  const knockout = useFollowingKnockout(contest);
  useSuggestedLanguage(contest?.language);
  useUnattended(isLive);
  useTitle(contest?.name);

  if (isGone(query) || !contest) return <main>{isGone(query) ? <MissingContest /> : <Awaiting query={query} />}</main>;
  if (knockout && knockout.state !== 'planned') return <Redirect to={tvPath(knockout.id)} replace />;
  const { game, gameName, name, state, format } = contest;
  const notice = failureOf(query) ? t('contest.tv.offline') : (nextText(t, contest, knockout) ?? '');
  return (
    <main className="arena contest-tv" data-game={game}>
      <header>
        <h1>
          <PixelText>{gameName.toUpperCase()}</PixelText>
        </h1>
        <div className="contest-tv-name truncate">
          <bdi style={{ fontSize: shrunkToFit(name, NAME_WIDTH) }}>{name}</bdi>
        </div>
        <TimeLeft contest={contest} />
      </header>
      {state === 'planned' && <Gathering contest={contest} />}
      {state === 'running' && <UnderWay contest={contest} heardAt={query.dataUpdatedAt} />}
      {state === 'finished' && <Podium seats={placedOf(contest)} hasScores={format === 'best-score'} />}
      <footer>
        <p className="truncate" role="status">
          <span style={{ fontSize: shrunkToFit(notice, NOTICE_WIDTH, SMALLEST_NOTICE) }}>{notice}</span>
        </p>
        <div className="row">
          <SoundSwitch />
          <FullScreenButton />
        </div>
      </footer>
    </main>
  );
}

function nextText(t: Texts, { next }: Contest, knockout: Contest | undefined): string | undefined {
  const qualifiers = knockout?.qualifiers.map(({ player }) => isolated(player)) ?? [];
  if (qualifiers.length > 0) return t('contest.tv.knockout-next', { players: qualifiers.join(', ') });
  return next.length > 0 ? t('contest.next', { players: next.map(playersText).join('  ·  ') }) : undefined;
}

function TimeLeft({ contest }: { contest: Contest }): ReactNode {
  const t = useTexts();
  const now = useArcadeNow();
  const { state, startsAt, endsAt, isClosing, format } = contest;
  const until = state === 'planned' ? startsAt : endsAt;
  if (state === 'finished' || isClosing) return <p>{stateText(t, contest)}</p>;
  if (!until) return <p>{t(`contest.format.${format}`)}</p>;
  const ms = Date.parse(until) - now;
  const time = <b key="time">{ms > DAY_MS ? durationText(t, ms) : stopwatchText(ms)}</b>;
  return <p role="timer">{t.rich(state === 'planned' ? 'contest.tv.starts-in' : 'contest.tv.time-left', { time })}</p>;
}
