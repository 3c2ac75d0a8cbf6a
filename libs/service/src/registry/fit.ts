// What a box's game asks of it.
import { type Catalogue, type GameDescription, missingParts } from '@arcade/engine';
import type { Needs, Parts } from '@arcade/protocol';
import { type Problem, problem } from '@arcade/protocol/http/problem';
import { Refusal } from '../http/refusal';
import type { Box } from './box';

interface Demands {
  needs: Needs;
  /** The parts last found to meet them. */
  metBy?: Parts;
  maxSeats: number;
}

/** Alerts ask this of every box every second. The registry never changes a box in place. */
const known = new WeakMap<Box['options'], { description?: GameDescription; demands: Demands }>();

/** A box with its own game, or a seating. */
type Choice = Pick<Box, 'game' | 'options'>;

/** None where there is no game, or a game or options that this arcade no longer has. */
export function demandsOf({ game, options }: Choice, catalogue: Catalogue): Demands {
  const description = catalogue.find(game);
  const cached = known.get(options);
  if (cached && cached.description === description) return cached.demands;
  const configuration = catalogue.configure(game ?? '', options);
  const { needs, maxSeats } = typeof configuration === 'string' ? { needs: {}, maxSeats: 1 } : configuration;
  const demands = { needs, maxSeats };
  known.set(options, { description, demands });
  return demands;
}

export const firstGameFor = (parts: Parts | null, catalogue: Catalogue): string | null =>
  (parts && catalogue.fitting(parts)[0]?.id) ?? null;

export const takesOpponent = (box: Box, catalogue: Catalogue): boolean => demandsOf(box, catalogue).maxSeats > 1;

/** Why a box cannot play a game if it is known to lack the parts. */
export function misfitOf({ id, parts }: Box, choice: Choice, catalogue: Catalogue): string | undefined {
  const demands = demandsOf(choice, catalogue);
  if (!parts || parts.adapts || parts === demands.metBy) return undefined;
  const missing = missingParts(parts, demands.needs);
  if (missing.length === 0) return void (demands.metBy = parts);
  const fitting = catalogue.fitting(parts).map((game) => game.id);
  const mend = fitting.some((game) => game === choice.game)
    ? `It fits ${choice.game} with the default options`
    : `It fits: ${fitting.join(', ') || 'no game'}`;
  // A screen that is missing says it all; the buttons that go with it would only be noise.
  const lacks = missing[0] === 'OLED' ? 'OLED' : missing.join(', no ');
  return `Box "${id}" cannot play ${choice.game}: it has no ${lacks}. ${mend}.`;
}

export function checkOptions(
  gameId: string,
  options: Box['options'],
  catalogue: Catalogue,
  { inRoom = false } = {},
): void {
  const game = catalogue.find(gameId);
  if (!game)
    throw new Refusal(
      400,
      `There is no game "${gameId}". There are: ${catalogue.ids.join(', ')}.`,
      problem('box.unknown-game', { game: gameId, games: catalogue.ids.join(', ') }),
    );
  if (game.onlyInRooms && !inRoom)
    throw new Refusal(
      400,
      `${game.name} needs a host and a TV, so it is played only in a room. POST /api/rooms makes one.`,
      problem('box.only-in-rooms', { game: game.name }),
    );
  const refusal = catalogue.configure(gameId, options);
  if (typeof refusal !== 'string') return;
  const known = Object.keys(game.options.properties ?? {}).join(', ') || 'none';
  throw new Refusal(
    400,
    `Those options do not suit ${game.id} (${refusal}). It has: ${known}.`,
    problem('box.bad-options', { game: game.name }),
  );
}

export function checkCanPlay(box: Box, choice: Choice, catalogue: Catalogue): void {
  const misfit = misfitOf(box, choice, catalogue);
  if (misfit) throw new Refusal(409, misfit, misfitProblem(box, choice, catalogue));
}

/** The kinds of part, the most telling first. */
const PART_KINDS = ['oled', 'lcd', 'grid', 'buzzer', 'buttons', 'leds', 'sensors'] as const;

/** Names the first part that a box lacks. */
export function misfitProblem({ name: box, parts }: Box, choice: Choice, catalogue: Catalogue): Problem {
  const { needs } = demandsOf(choice, catalogue);
  const has = parts ?? {};
  const { anyNames, displayForLeds } = needs;
  const part =
    PART_KINDS.find((kind) => missingParts(has, { [kind]: needs[kind], anyNames, displayForLeds }).length > 0) ??
    'oled';
  const game = catalogue.find(choice.game)?.name ?? '';
  if (anyNames && (part === 'buttons' || part === 'leds'))
    return problem('box.too-few', { box, game, part, has: has[part]?.length ?? 0, needed: needs[part]?.length ?? 0 });
  const isNamed = part === 'buttons' || part === 'leds' || part === 'sensors';
  const name = (isNamed && needs[part]?.find((wanted) => !has[part]?.includes(wanted))) || '';
  return problem('box.misfit', { box, game, part, name });
}
