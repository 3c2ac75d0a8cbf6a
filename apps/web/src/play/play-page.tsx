import type { Game } from '@arcade/engine';
import { describeIssues } from '@arcade/protocol';
import type { GameInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useMemo, useState } from 'react';
import { Link, useParams } from 'wouter';
import { useRules } from '../box/rules';
import { ErrorNotice, Loading, Message } from '../shell/notices';
import { fieldsOf, type Options, OptionsForm } from '../shell/options-form';
import { useShared } from '../shell/shared';
import { Stored } from '../shell/stored';
import { useTitle } from '../shell/title';
import { useApi } from '../shell/use-api';
import { Company } from './company';
import { useGuest } from './guest';
import { guideTo } from './guides';
import { PlayArea } from './play-area';

const chosenOptions = new Stored<Record<string, Options>>('arcade.options');

/** With added games, a phone's row of games scrolls. */
const reveal = (link: HTMLElement | null): void => void link?.scrollIntoView({ block: 'nearest', inline: 'center' });

export default function PlayPage(): ReactNode {
  const { data: games, error } = useApi<GameInfo[]>('/api/games');
  const id = useParams<{ game?: string }>().game ?? games?.[0]?.id;
  const listed = games?.find((game) => game.id === id);
  const rules = useRules(listed?.id);
  useTitle(listed?.name);

  if (!games) return <Loading>{error?.message}</Loading>;
  return (
    <div className="play">
      <nav className="play-games" aria-label="Games">
        {games.map((game) => (
          <Link
            key={game.id}
            ref={game === listed ? reveal : undefined}
            href={`/play/${game.id}`}
            aria-current={game === listed ? 'page' : undefined}
          >
            <svg aria-hidden viewBox="0 0 24 24">
              {guideTo(game.id).icon}
            </svg>
            {game.name}
          </Link>
        ))}
      </nav>
      {!listed && <Message title="No such game">This arcade has no game "{id}". Choose one of those above.</Message>}
      {listed &&
        (rules.data ? (
          <OwnGame key={id} game={rules.data} schema={listed.options} />
        ) : (
          <Loading>{rules.error?.message}</Loading>
        ))}
    </div>
  );
}

function OwnGame({ game, schema }: { game: Game; schema: unknown }): ReactNode {
  const byGame = useShared(chosenOptions);
  const [mistake, setMistake] = useState<string>();
  const wish = useMemo(() => {
    const chosen = byGame?.[game.id] ?? {};
    // What was chosen long ago may no longer be on offer.
    return { game: game.id, options: game.options.safeParse(chosen).success ? chosen : {} };
  }, [game, byGame]);
  const guest = useGuest(wish);
  const options = game.options.parse(wish.options);

  const choose = (chosen: Options): void => {
    const { error } = game.options.safeParse(chosen);
    setMistake(error && describeIssues(error.issues));
    if (!error) chosenOptions.set({ ...byGame, [game.id]: chosen });
  };

  return (
    <PlayArea
      game={game}
      options={options}
      seats={guest.data?.opponent ? 2 : 1}
      guest={guest}
      heading={guideTo(game.id).pitch}
    >
      {guest.data && (
        <Company
          key={guest.data.id}
          guest={guest.data}
          hasSecondSeat={game.allowsOpponent?.(options) ?? (game.maxSeats ?? 1) > 1}
          onChange={guest.reload}
        />
      )}
      {fieldsOf(schema).length > 0 && (
        <details className="card">
          <summary>Options</summary>
          <div className="stack">
            <OptionsForm schema={schema} value={wish.options} onChange={choose} />
            <ErrorNotice error={mistake} />
          </div>
        </details>
      )}
    </PlayArea>
  );
}
