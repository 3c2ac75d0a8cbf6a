import './podium.css';
import type { Step } from '@arcade/protocol';
import type { ReactNode } from 'react';
import { Confetti } from '../shell/confetti';
import { PixelText } from '../shell/pixel-text';
import { useTexts } from '../shell/texts';
import { inOrderOfPlace, type PlacedSeat, Standings } from './standings';
import { longestOf, sizeFor } from './text-size';
import { useSound } from './use-show';

const NAMES_ON_A_STEP = 4;
const LAST_PLACE_SHOWN = 10;

/** A note as each lower step rises, a roll, and a fanfare for the winner. podium.css keeps the same times. */
const FANFARE: Step[] = [
  [392, 250, 750],
  [494, 250, 350],
  ...Array.from({ length: 10 }, (): Step => [196, 40, 40]),
  [523, 130, 20],
  [659, 130, 20],
  [784, 130, 20],
  [1047, 300, 60],
  [784, 130, 20],
  [1047, 800],
];

/** Equals share a step, and the steps are the three best places that anyone has. */
export function Podium({ seats, hasScores = true }: { seats: PlacedSeat[]; hasScores?: boolean }): ReactNode {
  const t = useTexts();
  const inOrder = inOrderOfPlace(seats);
  // Nobody is put on show for having no points.
  const ranked = inOrder[0]?.score ? inOrder.filter(({ score }) => (score ?? 0) > 0) : inOrder;
  const places = [...new Set(ranked.map(({ place }) => place))].filter((place) => place !== null && place <= 3);
  const steps = places.map((place) => {
    const equals = ranked.filter((seat) => seat.place === place);
    return { place, equals, named: equals.slice(0, NAMES_ON_A_STEP - Number(equals.length > NAMES_ON_A_STEP)) };
  });
  // Those for whom a step has no room come first among the rest.
  const others = ranked.filter(
    (seat) => !steps.some(({ named }) => named.includes(seat)) && (seat.place ?? Infinity) <= LAST_PLACE_SHOWN,
  );
  useSound({ since: 0, steps: FANFARE });

  return (
    <div className="arena-podium">
      <Confetti />
      <ol className="arena-steps" aria-label={t('stage.podium')}>
        {steps.map(({ place, equals, named }) => {
          const longest = longestOf(named.map(({ name }) => name));
          return (
            <li key={place} data-place={place} data-is-shared={equals.length > 1}>
              <div
                className="arena-winners"
                style={{
                  fontSize: sizeFor(
                    longest,
                    [place === 1 ? 22 : 18, equals.length > 1 ? 3.6 : 14],
                    place === 1 ? 6.5 : 4.5,
                  ),
                }}
              >
                {named.map(({ box, name }) => (
                  <bdi key={box}>{name}</bdi>
                ))}
                {equals.length > named.length && (
                  <span>{t('stage.more', { count: equals.length - named.length })}</span>
                )}
              </div>
              <div className="arena-step">
                <PixelText>{place ?? ''}</PixelText>
                {hasScores && <b>{t.intl.formatNumber(equals[0]?.score ?? 0)}</b>}
              </div>
            </li>
          );
        })}
      </ol>
      {others.length > 0 && <Standings seats={others} width={28} most={7} hasScores={hasScores} />}
    </div>
  );
}
