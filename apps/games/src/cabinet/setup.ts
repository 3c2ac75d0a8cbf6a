import type { Catalogue, Configuration, Language, ManySeatGame } from '@arcade/engine';
import { type Box, newBox, type Registry, type Seating } from '@arcade/service';
import { noGame } from './no-game';

/** A seating, with all that it names looked up. */
export interface CabinetSetup {
  seating: Seating;
  rules: ManySeatGame;
  configuration: Configuration;
  /** One for each seat that the game has room for. */
  seats: SeatSetup[];
}

export interface SeatSetup {
  box: Box;
  player: string | null;
  hasLeft: boolean;
  /** Another seating waits for the box. */
  isWanted: boolean;
}

type Boxes = Pick<Registry, 'get' | 'temporarySeatingOf'>;

/** None for a box that fleet is about to give its first game, so that the first thing it hears is that game. */
export function setupOf(seating: Seating, registry: Boxes, catalogue: Catalogue): CabinetSetup | undefined {
  const rules = catalogue.rulesOf(seating.game);
  const parts = registry.get(seating.id)?.parts;
  if (seating.game === null && !(parts && catalogue.fitting(parts).length === 0)) return undefined;

  const configuration = configurationOf(seating, catalogue);
  const seats = seating.seats.slice(0, configuration.maxSeats).map(({ box: id, player, state }): SeatSetup => {
    const box = registry.get(id);
    return {
      box: box ?? newBox({ id }),
      player: player ?? box?.player ?? null,
      hasLeft: !box || state === 'left',
      isWanted: state === 'seated' && (registry.temporarySeatingOf(id) ?? seating).id !== seating.id,
    };
  });
  return { seating, rules: rules ?? noGame, configuration, seats };
}

function configurationOf({ game, options, seats }: Seating, catalogue: Catalogue): Configuration {
  // Options that newer rules no longer take must not keep a box dark.
  for (const tried of [options, {}]) {
    const configuration = catalogue.configure(game ?? '', tried, seats.length);
    if (typeof configuration !== 'string') return configuration;
  }
  return { options: {}, needs: {}, maxSeats: seats.length, variant: '', best: 'boot' };
}

/** Equal for setups under which the same match can go on. A box's name, player or settings may change freely. */
export const keyOf = ({ rules, configuration, seats }: CabinetSetup): string =>
  JSON.stringify([rules.id, rules.version, configuration.options, seats.map(({ box }) => box.id)]);

export const languageOf = ({ configuration }: CabinetSetup): Language =>
  (configuration.options as { language?: unknown } | null)?.language === 'fr' ? 'fr' : 'en';
