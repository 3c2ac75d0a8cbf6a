import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { useTexts } from '../shell/texts';
import { PlayComputer } from './company';
import type { GuestQuery } from './guest';
import type { MatchStatus } from '../box/use-box';

/** Whether the match stands still for the other player's sake. */
export const isWaiting = (status: MatchStatus | undefined): status is MatchStatus =>
  status?.other === 'away' || status?.other === 'busy' || status?.other === 'playing';

/** What a player is waiting for, and for how long. */
export function Waiting({ status, guest }: { status: MatchStatus; guest: GuestQuery }): ReactNode {
  const t = useTexts();
  const { other, forfeitAt } = status;
  if (forfeitAt !== undefined) {
    return (
      <>
        <h2>{t('waiting.away')}</h2>
        <TimeLeft until={forfeitAt} />
      </>
    );
  }
  return (
    <>
      <h2>{t(other === 'playing' ? 'waiting.host-playing' : other === 'busy' ? 'waiting.busy' : 'waiting.away')}</h2>
      <p>{t(other === 'away' ? 'waiting.until-back' : 'waiting.until-done')}</p>
      {guest.data?.opponent && status.match !== 'playing' && (
        <PlayComputer guest={guest.data} onChange={guest.refetch} />
      )}
      {guest.data?.host && status.match !== 'playing' && (
        <Link href="/" className="button">
          {t('join.play-alone')}
        </Link>
      )}
    </>
  );
}

function TimeLeft({ until }: { until: number }): ReactNode {
  const t = useTexts();
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return <p role="timer">{t('waiting.forfeit', { seconds: Math.max(Math.ceil((until - now) / 1000), 0) })}</p>;
}
