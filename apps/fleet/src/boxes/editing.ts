// What a box may be changed into. Nothing here writes: it gives the changed box, or refuses.
import { isDeepStrictEqual } from 'node:util';
import type { Catalogue } from '@arcade/engine';
import { boxSettingsSchema, describeIssues } from '@arcade/protocol';
import type { BoxPatch } from '@arcade/protocol/http/boxes';
import { problem } from '@arcade/protocol/http/problem';
import { type Box, isGuest, type Registry } from '@arcade/service';
import { Refusal } from '@arcade/service/http/refusal';
import { checkCanPlay, checkOptions, firstGameFor, takesOpponent } from '@arcade/service/registry/fit';
import { mergePatch } from './merge-patch';

export interface Fleet {
  registry: Pick<Registry, 'get' | 'hostOf'>;
  catalogue: Catalogue;
}

/** The box in whose second seat this one is. */
export function seatedAt(registry: Fleet['registry'], id: string): Box | undefined {
  const host = registry.hostOf(id);
  return host?.id === id ? undefined : host;
}

export function patched(before: Box, patch: BoxPatch, fleet: Fleet, { unpair = false } = {}): Box {
  const { name, game: asked, options, muted, settings, ...plain } = patch;
  const game = asked === null ? firstGameFor(before.parts, fleet.catalogue) : (asked ?? before.game);
  const box: Box = {
    ...before,
    ...plain,
    name: name === null ? before.id : (name ?? before.name),
    muted: muted === undefined ? before.muted : muted === true,
    game,
    options: mergePatch(game === before.game ? before.options : carriedOver(before, game, fleet.catalogue), options),
    settings: checkedSettings(mergePatch(before.settings, settings)),
  };
  if (settings?.menu) for (const id of box.settings.menu) checkOptions(id, {}, fleet.catalogue);
  // Whoever changes the game under a match for two walks out of it. An operator's new options only stop it.
  const walksOut = game !== before.game || box.opponent !== before.opponent || isGuest(box.id);
  if (!isSameChoice(box, before)) box.leaver = before.opponent && walksOut ? box.id : null;
  // A box whose game has left the catalogue, or whose parts have changed, can still be renamed.
  if (asked === undefined && options === undefined && !patch.opponent) return box;

  checkGame(box, fleet.catalogue);
  // A visitor gives up the seat sooner than stand in the way of another game.
  const endsInvite = game !== before.game || !takesOpponent(box, fleet.catalogue);
  if (endsInvite && box.opponent && isGuest(box.opponent) && !patch.opponent) box.opponent = null;
  checkCanPlay(box, box, fleet.catalogue);
  if (patch.opponent) checkOpponent(box, patch.opponent, fleet);
  else if (box.opponent && !keepsOpponent(box, box.opponent, fleet, unpair)) box.opponent = null;
  return box;
}

const isSameChoice = (a: Box, b: Box): boolean =>
  a.game === b.game && a.opponent === b.opponent && isDeepStrictEqual(a.options, b.options);

/** The options that another game has too, such as the language. */
function carriedOver({ options }: Box, game: string | null, catalogue: Catalogue): Box['options'] {
  const isShared = ([key, value]: [string, unknown]): boolean => {
    const configuration = catalogue.configure(game ?? '', { [key]: value });
    return typeof configuration !== 'string' && key in (configuration.options as object);
  };
  return Object.fromEntries(Object.entries(options).filter(isShared));
}

function checkedSettings(given: unknown): Box['settings'] {
  const { data, error } = boxSettingsSchema.safeParse(given);
  if (data) return data;
  const known = Object.keys(boxSettingsSchema.shape).join(', ');
  throw new Refusal(
    400,
    `Those settings will not do (${describeIssues(error.issues)}). A box has: ${known}.`,
    problem('box.bad-settings'),
  );
}

function checkGame({ id, game: gameId, options }: Box, catalogue: Catalogue): void {
  if (gameId !== null) return checkOptions(gameId, options, catalogue);
  if (Object.keys(options).length > 0)
    throw new Refusal(
      400,
      `Box "${id}" has no game for these options. Give its game too.`,
      problem('box.no-game', { box: id }),
    );
}

/** Whether a pair can play on together. If not, it is parted only where that was asked for. */
function keepsOpponent(box: Box, opponentId: string, fleet: Fleet, unpair: boolean): boolean {
  try {
    checkOpponent(box, opponentId, fleet);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (unpair) return false;
    const opponent = fleet.registry.get(opponentId)?.name ?? opponentId;
    throw new Refusal(error.statusCode, error.message, problem('box.paired', { box: box.name, opponent }));
  }
}

function checkOpponent(box: Box, opponentId: string, { registry, catalogue }: Fleet): void {
  if (opponentId === box.id) throw new Refusal(409, `Box "${box.id}" cannot be its own opponent. Name another box.`);
  const opponent = registry.get(opponentId);
  if (!opponent) throw noSuchOpponent(opponentId);

  const conflict = (cause: string, holder: string): Refusal =>
    new Refusal(
      409,
      `Box "${box.id}" cannot play "${opponentId}": ${cause}. Clear the opponent of "${holder}" first.`,
      problem('box.pair-taken', { box: registry.get(holder)?.name ?? holder }),
    );
  const ownHost = seatedAt(registry, box.id);
  if (ownHost) throw conflict(`it is itself the opponent of "${ownHost.id}"`, ownHost.id);
  if (opponent.opponent) throw conflict(`that box has an opponent of its own, "${opponent.opponent}"`, opponentId);
  const rival = seatedAt(registry, opponentId);
  if (rival && rival.id !== box.id) throw conflict(`that box is already the opponent of "${rival.id}"`, rival.id);

  if (!takesOpponent(box, catalogue)) throw noSecondSeat(box, catalogue);
  checkCanPlay(opponent, box, catalogue);
}

export const noSuchOpponent = (id: string): Refusal =>
  new Refusal(400, `There is no box "${id}" to be the opponent. Add it first.`, problem('box.unknown', { box: id }));

export function noSecondSeat({ id, name, game }: Box, catalogue: Catalogue): Refusal {
  const forTwo = catalogue.games.filter((other) => other.isForSeveral).map((other) => other.id);
  const cause = !game ? 'it has no game' : `${game} takes none${forTwo.includes(game) ? ' with these options' : ''}`;
  return new Refusal(
    400,
    `Box "${id}" cannot have an opponent: ${cause}. Games for two: ${forTwo.join(', ')}.`,
    problem('box.no-second-seat', { box: name }),
  );
}
