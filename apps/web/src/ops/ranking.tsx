import { GUEST_PREFIX } from '@arcade/protocol';
import type { Ranking } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { count } from './format';

interface RankingProps {
  title: string;
  since: string;
  boxes: Ranking;
  colour: string;
  empty: string;
}

export function RankingCard({ title, since, boxes, colour, empty }: RankingProps): ReactNode {
  const most = boxes[0]?.count ?? 0;
  return (
    <section className="card stack" aria-label={title}>
      <header className="row spread">
        <h2>{title}</h2>
        <span className="muted small">since {since}</span>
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

const nameless = (box: string): string =>
  box.startsWith(GUEST_PREFIX) ? `Guests at ${box.slice(GUEST_PREFIX.length)}` : `${box} (deleted)`;
