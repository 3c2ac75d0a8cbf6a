import './bracket.css';
import type { Contest, ContestPairing } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useTexts } from '../../shell/texts';
import { shrunkToFit } from '../../stage/text-size';
import { roundText } from '../words';
import { partsOf } from './bracket-parts';
import { TurnDots } from './turn-dots';
import { useTurn } from './use-turn';

const TURN_MS = 8000;
/** In the arena's em. bracket.css has the same gap. */
const [NARROWEST_COLUMN, GAP] = [15, 1.6];
/** In a name's own em: the padding of its row, and a digit of its score. */
const [PADDING, DIGIT] = [0.9, 0.6];
/** Of the usual letters. A longer name is cut. */
const SMALLEST_NAME = 0.75;

/** One part of the bracket at a time, in letters that do not depend on how many have entered. */
export function Bracket({ contest, width }: { contest: Contest; width: number }): ReactNode {
  const t = useTexts();
  const parts = partsOf(contest.bracket, Math.floor((width + GAP) / (NARROWEST_COLUMN + GAP)));
  const turn = useTurn(parts.length, TURN_MS);
  const part = parts[turn] ?? [];
  const size = part.length === 1 ? 4 : (part[0]?.pairings.length ?? 0) > 4 ? 1.85 : 2.2;
  const nameWidth = ((width + GAP) / part.length - GAP) / size - PADDING;

  return (
    <section className="contest-bracket" style={{ width: `${width}em` }} aria-label={t('contest.bracket')}>
      {part.map(({ round, pairings }, column) => (
        <div key={round}>
          <h2>
            <span className="truncate">{roundText(t, contest, round)}</span>
            {column === 0 && <TurnDots turn={turn} pages={parts.length} />}
          </h2>
          <ol>
            {pairings.map((pairing) => (
              <li key={pairing.number}>
                <Pairing pairing={pairing} size={size} nameWidth={nameWidth} />
              </li>
            ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

function Pairing({
  pairing,
  size,
  nameWidth,
}: {
  pairing: ContestPairing;
  size: number;
  nameWidth: number;
}): ReactNode {
  const t = useTexts();
  const { sides, state, winner, how } = pairing;
  return (
    <div className="contest-pairing" data-state={state} style={{ fontSize: `${size}em` }}>
      {sides.map((side, index) => {
        if (!side)
          return (
            <p key={index} data-outcome="none">
              {how === 'bye' && <small>{t('contest.how.bye')}</small>}
            </p>
          );
        const score = side.score === null ? '' : t.intl.formatNumber(side.score);
        const fontSize = shrunkToFit(side.player, nameWidth - DIGIT * score.length, SMALLEST_NAME);
        return (
          <p key={index} data-outcome={state !== 'decided' ? undefined : winner === index ? 'won' : 'lost'}>
            <bdi className="truncate" style={{ fontSize }}>
              {side.player}
            </bdi>
            {score && <small>{score}</small>}
          </p>
        );
      })}
    </div>
  );
}
