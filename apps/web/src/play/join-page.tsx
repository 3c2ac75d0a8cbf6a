import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { useRules } from '../box/rules';
import { Loading, Message } from '../shell/notices';
import { useTitle } from '../shell/title';
import { isPassing } from '../shell/use-api';
import { forgetSeat, useGuest } from './guest';
import { PlayArea } from './play-area';

/** The second seat of the box that sent an invite. */
export default function JoinPage({ params: { invite } }: { params: { invite: string } }): ReactNode {
  const guest = useGuest(useMemo(() => ({ invite }), [invite]));
  const { data: game, error: noRules } = useRules(guest.data?.game);
  useTitle(game?.name);

  const askAgain = (): void => {
    if (guest.data?.host === null) forgetSeat();
    guest.reload();
  };

  if (guest.error && !isPassing(guest.error)) return <NoSeat why={guest.error.message} onRetry={askAgain} />;
  if (!guest.data || !game) return <Loading>{(guest.error ?? noRules)?.message}</Loading>;
  if (guest.data.host === null) {
    return <NoSeat why="Your host has moved on, or you were away for too long." onRetry={askAgain} />;
  }
  return (
    <div className="play">
      <PlayArea
        key={game.id}
        game={game}
        options={game.options.parse(guest.data.options)}
        seats={2}
        guest={guest}
        heading={`You are invited to ${game.name}.`}
      />
    </div>
  );
}

function NoSeat({ why, onRetry }: { why: string; onRetry: () => void }): ReactNode {
  return (
    <Message title="No seat for you just now">
      <p>{why}</p>
      <button className="button" onClick={onRetry}>
        Ask for the seat again
      </button>
      <Link href="/" className="button primary">
        Play on your own
      </Link>
    </Message>
  );
}
