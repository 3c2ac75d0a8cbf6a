import type { Contest } from '@arcade/protocol/http/contests';
import type { CSSProperties, ReactNode } from 'react';
import { useTexts } from '../../shell/texts';
import { longestOf, shrunkToFit, widthOf } from '../../stage/text-size';
import { Countdown } from '../clock';
import { TurnDots } from './turn-dots';
import { useTurn } from './use-turn';

const TURN_MS = 5000;
const ROWS = 6;
/** So few are shown larger. */
const [FEW, FEW_SCALE] = [4, 1.45];
/** In the arena's em, as in tv.css. */
const [NARROWEST_TILE, TILE_MARGINS, NAME_SIZE, BOX_SIZE, BESIDE_BOX] = [17, 2.2, 2.7, 2.1, 7.2];
/** Of the usual letters. */
const SMALLEST_BOX = 0.75;

export interface CalledPlayer {
  player: string;
  box: string;
  /** They have yet to press. */
  isWanted: boolean;
  forfeitInS: number | null;
}

/** In the order of the alphabet, in which people look for their own name. */
export const calledPlayersOf = ({ calls }: Contest): CalledPlayer[] =>
  calls
    .flatMap(({ players, boxNames, waiting, here, forfeitInS }) =>
      players.map((player, side) => ({
        player,
        box: boxNames[side] ?? '',
        isWanted: waiting && !here[side],
        forfeitInS,
      })),
    )
    .sort((a, b) => a.player.localeCompare(b.player));

interface Props {
  called: CalledPlayer[];
  heardAt: number;
  /** In the arena's em. */
  width: number;
}

/** Who is wanted where. Those who are at their boxes fill what room is left. */
export function Calls({ called, heardAt, width }: Props): ReactNode {
  const t = useTexts();
  const wanted = called.filter(({ isWanted }) => isWanted);
  // Boxes' names often differ only in their last digit, so a tile is made wider sooner than cut one.
  const boxWidth = widthOf(longestOf(called.map(({ box }) => box))) * BOX_SIZE * SMALLEST_BOX;
  const tileWidth = Math.max(NARROWEST_TILE, boxWidth + BESIDE_BOX + TILE_MARGINS);
  const mostColumns = Math.max(Math.floor(width / tileWidth), 1);
  const pages = Math.ceil(wanted.length / (mostColumns * ROWS));
  const columns = Math.min(Math.ceil((pages > 0 ? wanted.length / pages : called.length) / ROWS) || 1, mostColumns);
  const perPage = pages > 1 ? Math.ceil(wanted.length / pages) : columns * ROWS;
  const turn = useTurn(pages, TURN_MS);
  const inOrder = pages > 1 ? wanted : [...wanted, ...called.filter(({ isWanted }) => !isWanted)];
  const scale = called.length <= FEW && tileWidth * FEW_SCALE <= width ? FEW_SCALE : 1;
  const inner = width / columns / scale - TILE_MARGINS;
  const title =
    wanted.length > 0 ? 'contest.tv.wanted' : called.length > 0 ? 'contest.tv.playing' : 'contest.tv.no-calls';

  return (
    <section className="contest-tv-calls" style={{ width: `${width}em` }} data-has-wanted={wanted.length > 0}>
      <h2>
        <span className="truncate">{t(title)}</span>
        <TurnDots turn={turn} pages={pages} />
      </h2>
      <ul style={{ fontSize: `${scale}em`, '--columns': columns } as CSSProperties}>
        {inOrder.slice(turn * perPage, (turn + 1) * perPage).map(({ player, box, isWanted, forfeitInS }) => (
          <li key={`${player}/${box}`} data-is-wanted={isWanted}>
            <p>
              <bdi className="truncate" style={{ fontSize: shrunkToFit(player, inner / NAME_SIZE) }}>
                {player}
              </bdi>
            </p>
            <p>
              {isWanted && <span aria-hidden>→</span>}
              <bdi className="truncate" style={{ fontSize: shrunkToFit(box, (inner - BESIDE_BOX) / BOX_SIZE) }}>
                {box}
              </bdi>
              {isWanted && <Countdown seconds={forfeitInS} heardAt={heardAt} />}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
