import type { ReactNode } from 'react';
import { ActionButton } from '../shell/actions';
import { useTexts } from '../shell/texts';
import type { GuestBox } from './guest';
import { Invite, WatchLink } from './invite';
import { leaveMatch } from './match-in-play';
import { freeSecondSeat } from './second-seat';
import type { MatchStatus } from '../box/use-box';

interface Props {
  guest: GuestBox;
  hasSecondSeat: boolean;
  other: MatchStatus['other'];
  onChange: () => Promise<unknown>;
}

/** Brings others to the visitor's box: an opponent where the game seats one, and spectators. */
export function Company({ guest, hasSecondSeat, other, onChange }: Props): ReactNode {
  const t = useTexts();
  const { id, token, watchKey, opponent } = guest;

  if (!hasSecondSeat) {
    return (
      <details className="card">
        <summary>{t('company.let-watch')}</summary>
        <div className="stack">
          <WatchLink box={id} watchKey={watchKey} />
        </div>
      </details>
    );
  }
  return (
    <section className="card stack">
      <h2>{t('company.title')}</h2>
      {!opponent ? (
        <Invite box={id} token={token} />
      ) : (
        <>
          <p role="status">{t('company.opponent', { other })}</p>
          <WatchLink box={id} watchKey={watchKey} />
          {other === 'waiting' ? (
            <ActionButton action={() => leaveMatch(t)}>{t('company.play-now')}</ActionButton>
          ) : (
            <PlayComputer guest={guest} onChange={onChange} />
          )}
        </>
      )}
    </section>
  );
}

/** Sends the opponent away. */
export function PlayComputer({ guest, onChange }: Pick<Props, 'guest' | 'onChange'>): ReactNode {
  const t = useTexts();
  const playAlone = async (): Promise<void> => {
    if (!(await leaveMatch(t))) return;
    await freeSecondSeat(guest);
    await onChange();
  };
  return <ActionButton action={playAlone}>{t('company.play-computer')}</ActionButton>;
}
