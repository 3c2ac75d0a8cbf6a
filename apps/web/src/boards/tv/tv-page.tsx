import '../boards.css';
import './tv.css';
import './messages.css';
import type { BoardIndex, BoardName } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'wouter';
import { errorText } from '../../shell/error-text';
import { PixelText } from '../../shell/pixel-text';
import { failureOf } from '../../shell/queries';
import { useScoresFeed } from '../../shell/scores-feed';
import { type Texts, useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { listingQuery, rangeIn, rangeName } from '../range';
import { gameMistake, keyOf, siteMistake } from '../words';
import { Celebration } from './celebration';
import { carries, type Channel, channelOf, idOf, slidesOf, withRange } from './channel';
import { Footer } from './footer';
import { Slide } from './slide';
import { useRecords } from './use-records';
import { useUnattended } from '../../shell/use-unattended';

const MAX_FRESH = 3;

/** The leaderboards for a screen that nobody touches. */
export function TvPage(): ReactNode {
  const t = useTexts();
  const [params] = useSearchParams();
  const asked = channelOf(params);
  const listing = useQuery(listingQuery(asked.scope, rangeIn(params)));
  const { index, ofRange, refusal } = listing.data ?? {};
  const channel = withRange(asked, ofRange);
  const { record, consider, next } = useRecords(channel);
  const [fresh, setFresh] = useState<string[]>([]);
  const status = useScoresFeed((message) => {
    if (message.type !== 'match' || !carries(channel, message.match)) return;
    setFresh((keys) => [keyOf(message.match), ...keys].slice(0, MAX_FRESH));
    consider(message.match);
  });
  const failure = failureOf(listing);
  const isCutOff = status !== 'live' || failure !== null;
  // While the server is away, the board that is up stays up.
  const slide = useCycle(channel, (ofRange ?? index)?.played ?? [], isCutOff || record !== undefined);
  const mistake =
    (refusal && t('tv.range-ignored', { why: errorText(t, refusal) })) ?? (index && mistakeIn(t, channel, index));
  useTitle(t('tv.title'));
  useUnattended(status === 'live');

  return (
    <main className="tv" data-game={(record?.board ?? slide)?.game} onDoubleClick={fillScreen}>
      {index && record ? (
        <Celebration key={record.key} record={record} channel={channel} index={index} onEnd={next} />
      ) : index && slide ? (
        <Slide key={idOf(slide)} board={slide} channel={channel} index={index} fresh={fresh} />
      ) : (
        <section className="tv-idle">
          <h1>
            <PixelText>ARCADE FLEET</PixelText>
          </h1>
          {ofRange && <p>{rangeName(t, ofRange)}</p>}
          <p>{index ? (mistake ?? t('tv.empty')) : failure && errorText(t, failure)}</p>
        </section>
      )}
      {index && <Footer index={index} channel={channel} />}
      {index && (isCutOff || (slide && mistake)) && (
        <p className="tv-status" role="status">
          {isCutOff ? t('tv.reconnecting') : mistake}
        </p>
      )}
      <button className="button primary tv-full-screen" onClick={fillScreen}>
        {t('tv.full-screen')}
      </button>
    </main>
  );
}

/** The first thing in the TV's address that the arcade does not know. */
function mistakeIn(t: Texts, { scope, games, ignored }: Channel, index: BoardIndex): string | undefined {
  return [
    siteMistake(t, index, scope.site),
    ...games.map((game) => gameMistake(t, index, game)),
    ...ignored.map(({ given, known }) => t('tv.ignored', { given, known: t.intl.formatList(known) })),
  ].find(Boolean);
}

/** The board whose turn it is. It keeps its turn as others come and go. */
function useCycle(channel: Channel, played: BoardName[], isHeld: boolean): BoardName | undefined {
  const slides = slidesOf(channel, played);
  const [chosen, setChosen] = useState<string>();
  const at = Math.max(slides.map(idOf).indexOf(chosen ?? ''), 0);
  const advance = useEffectEvent(() => setChosen(slides.map(idOf)[(at + 1) % slides.length]));
  useEffect(() => {
    if (isHeld) return;
    const timer = setInterval(advance, channel.slideMs);
    return () => clearInterval(timer);
  }, [isHeld, channel.slideMs]);
  return slides[at];
}

function fillScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => undefined);
}
