import { Catalogue } from '@arcade/engine';
import { type Box, type Messages, OnMessage, Registry } from '@arcade/service';
import { misfitOf } from '@arcade/service/registry/fit';
import { Controller } from '@nestjs/common';

/** Gives a box the game that its player has chosen from its menu. */
@Controller()
export class MenuChoices {
  constructor(
    private readonly registry: Registry,
    private readonly catalogue: Catalogue,
  ) {}

  @OnMessage('arcade/internal/game-chosen')
  async choose({ box: id, game }: Messages['arcade/internal/game-chosen']): Promise<void> {
    await this.registry.change((edit) => {
      const box = this.registry.get(id);
      if (box?.settings.menu.includes(game) && box.game !== game && !box.opponent) edit.put(this.playing(box, game));
    });
  }

  /** A game comes back with the options that the box last had for it. The language is the box's, whatever the game. */
  private playing(box: Box, game: string): Box {
    const { [game]: kept = {}, ...others } = box.keptOptions ?? {};
    // A game without texts has no language, so the box's is with the options of the one before it.
    const language = [box.options, ...Object.values(box.keptOptions ?? {}).reverse()].find(
      (options) => options.language,
    )?.language;
    const spoken = language === undefined ? {} : { language };
    const suits = (options: Box['options']): boolean =>
      typeof this.catalogue.configure(game, options) !== 'string' && !misfitOf(box, { game, options }, this.catalogue);
    const options = [{ ...kept, ...spoken }, kept, spoken].find(suits) ?? {};
    return { ...box, game, options, keptOptions: box.game ? { ...others, [box.game]: box.options } : others };
  }
}
