import { GUEST_PREFIX } from '@arcade/protocol';
import { SERVER_ID } from '@arcade/protocol/http/alerts';
import type { Ranking } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useTexts } from '../shell/texts';
import { useFormats } from './format';
import { useGameLooks } from './game-looks';

interface RankingProps {
  title: string;
  since: string;
  boxes: Ranking;
  colour: string;
  empty: string;
}

export function RankingCard({ title, since, boxes, colour, empty }: RankingProps): ReactNode {
  const t = useTexts();
  const { count } = useFormats();
  const gameOf = useGameLooks();
  const nameless = (box: string): string => {
    if (box === SERVER_ID) return t('alerts.server');
    if (!box.startsWith(GUEST_PREFIX)) return t('ops.ranking.deleted', { box });
    return t('ops.ranking.guests', { game: gameOf(box.slice(GUEST_PREFIX.length)).label });
  };
  const most = boxes[0]?.count ?? 0;
  return (
    <section className="card stack" aria-label={title}>
      <header className="row spread">
        <h2>{title}</h2>
        <span className="muted small">{t('ops.ranking.since', { since })}</span>
      </header>
      {boxes.length === 0 && <p className="empty">{empty}</p>}
      <ol className="ops-ranking">
        {boxes.map(({ box, name, site, count: amount }) => (
          <li key={box}>
            <span className="truncate">
              {name === null ? nameless(box) : <Link href={`/console/boxes/${box}`}>{name}</Link>}{' '}
              <span className="muted">{site}</span>
            </span>
            <b className="number">{count(amount)}</b>
            <Bar share={amount / most} colour={colour} />
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Bar({ share, colour }: { share: number; colour: string }): ReactNode {
  return (
    <span className="ops-bar" aria-hidden>
      <span style={{ width: `${100 * (share || 0)}%`, background: `var(--${colour})` }} />
    </span>
  );
}
