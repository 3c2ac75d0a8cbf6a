import type { ClaimOffer } from '@arcade/protocol';
import type { Score } from '@arcade/protocol/http/scores';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { PixelText } from '../../shell/pixel-text';
import { Qr } from '../../shell/qr';
import { useApi } from '../../shell/use-api';
import type { SceneProps } from './slide';
import { useEdition } from './use-edition';
import type { News } from './use-news';

const SPENT_STATUSES: unknown[] = [404, 409];

/** The codes of scores that wait for a name, or else the way to join in. */
export function Footer({ index, channel, news }: SceneProps): ReactNode {
  const origin = index.publicUrl?.replace(/\/$/, '') ?? location.origin;
  const address = origin.replace(/^https?:\/\//, '');
  const { site, source } = channel.scope;
  const { data: guests } = useApi<{ enabled: boolean }>('/api/guests');
  // A phone's score would never appear on a TV that leaves browsers out.
  const takesPhones = guests?.enabled && !site && (source ?? 'browser') === 'browser';

  return (
    <footer className="tv-footer">
      {news.offers.length > 0 ? (
        <>
          <p className="tv-call">
            <strong>Your score?</strong> Scan it, or go to{' '}
            <b>
              {address}
              <wbr />
              /claim
            </b>
          </p>
          {news.offers.map((offer) => (
            <Offer key={offer.code} offer={offer} origin={origin} news={news} />
          ))}
        </>
      ) : (
        <>
          {takesPhones && <Qr text={origin} label="QR code of the play page" />}
          <p className="tv-call">
            <strong>Can you beat it?</strong>{' '}
            {takesPhones ? (
              <>
                Play on your phone at <b>{address}</b>
              </>
            ) : (
              'Find a free box and press a button'
            )}
          </p>
          <p className="tv-brand truncate">
            <PixelText>{site?.toUpperCase() ?? 'ARCADE FLEET'}</PixelText>
          </p>
        </>
      )}
      {news.status !== 'live' && (
        <p className="tv-status" role="status">
          Reconnecting…
        </p>
      )}
    </footer>
  );
}

function Offer({ offer: { code }, origin, news }: { offer: ClaimOffer; origin: string; news: News }): ReactNode {
  const { data: score, error } = useEdition<Score>(`/api/claims/${code}`, news.edition);
  const isSpent = SPENT_STATUSES.includes(error?.status);
  const drop = useEffectEvent(() => news.dropOffer(code));
  useEffect(() => {
    if (isSpent) drop();
  }, [isSpent]);

  return (
    <article className="tv-offer" aria-label="Claim code">
      <Qr text={`${origin}/claim/${code}`} label={`QR code for ${code}`} />
      <p>
        <bdi className="truncate">{score?.boxName}</bdi>
        <span className="muted">{score && `scored ${score.score}`}</span>
        <code>{code}</code>
      </p>
    </article>
  );
}
