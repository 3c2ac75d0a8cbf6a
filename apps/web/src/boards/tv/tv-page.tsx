import '../boards.css';
import './tv.css';
import type { BoardIndex, BoardName } from '@arcade/protocol/http/scores';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'wouter';
import { withQuery } from '../../shell/api';
import { PixelText } from '../../shell/pixel-text';
import { useTitle } from '../../shell/title';
import { Celebration } from './celebration';
import { type Channel, channelOf, idOf, slidesOf } from './channel';
import { Footer } from './footer';
import { Slide } from './slide';
import { useEdition } from './use-edition';
import { useNews } from './use-news';

/** The leaderboards for a screen that nobody touches. */
export function TvPage(): ReactNode {
  const [params] = useSearchParams();
  const channel = channelOf(params);
  const news = useNews(channel);
  const { data: index, error } = useEdition<BoardIndex>(withQuery('/api/leaderboards', channel.scope), news.edition);
  const [record] = news.records;
  // While the server is away, the board that is up stays up.
  const isHeld = record !== undefined || news.status !== 'live' || error !== undefined;
  const slide = useCycle(channel, index?.played ?? [], isHeld);
  useTitle('TV');
  useEffect(keepAwake, []);

  return (
    <main className="tv" data-game={(record?.board ?? slide)?.game} onDoubleClick={fillScreen}>
      {index && record ? (
        <Celebration key={record.key} record={record} channel={channel} index={index} news={news} />
      ) : index && slide ? (
        <Slide key={idOf(slide)} board={slide} channel={channel} index={index} news={news} />
      ) : (
        <section className="tv-idle">
          <h1>
            <PixelText>ARCADE FLEET</PixelText>
          </h1>
          <p>{index ? 'No scores yet. The top spot is yours to take!' : error?.message}</p>
        </section>
      )}
      {index && <Footer index={index} channel={channel} news={news} />}
    </main>
  );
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

/** Browsers allow this only over HTTPS or on localhost, and take it back whenever the tab is hidden. */
function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const ask = (): void => {
    if ('wakeLock' in navigator && !document.hidden) lock = navigator.wakeLock.request().catch(() => undefined);
  };
  ask();
  document.addEventListener('visibilitychange', ask);
  return () => {
    document.removeEventListener('visibilitychange', ask);
    void lock?.then((held) => held?.release());
  };
}
