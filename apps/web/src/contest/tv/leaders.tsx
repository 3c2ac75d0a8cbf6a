import type { Contest } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useTexts } from '../../shell/texts';
import { MOST_ROWS, type PlacedSeat, Standings } from '../../stage/standings';
import { TurnDots } from './turn-dots';
import { useTurn } from './use-turn';

const TURN_MS = 8000;
/** The leaders must not be away for long. Everyone else has their rank on their phone. */
const MOST_PAGES = 3;
/** Beyond them, more share a rank than the podium could name. */
const QUARTER_FINALISTS = 8;

/** Those who have a place to show: in a best-score contest, that takes a score. */
export const placedOf = ({ format, standings }: Contest): PlacedSeat[] =>
  standings
    .filter(({ rank, score }) => (format === 'knockout' ? rank <= QUARTER_FINALISTS : score !== null))
    .map(({ entrant, player, rank, score }) => ({
      box: String(entrant),
      name: player,
      place: rank,
      score: format === 'knockout' ? null : score,
    }));

export function Leaders({ contest, width }: { contest: Contest; width: number }): ReactNode {
  const t = useTexts();
  const seats = placedOf(contest);
  const pages = Math.min(Math.ceil(seats.length / MOST_ROWS), MOST_PAGES);
  const turn = useTurn(pages, TURN_MS);
  return (
    <section className="contest-tv-leaders" style={{ width: `${width}em` }}>
      <h2>
        {t('stage.standings')}
        <TurnDots turn={turn} pages={pages} />
      </h2>
      {seats.length === 0 && <p>{t('contest.tv.no-scores')}</p>}
      <Standings seats={seats} width={width} skip={turn * MOST_ROWS} />
    </section>
  );
}
