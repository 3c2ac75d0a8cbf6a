import type { Principal } from '@arcade/protocol/http/keys';
import { problem } from '@arcade/protocol/http/problem';
import { type Box, Bus, isGuest, putInOutbox } from '@arcade/service';
import { checkPlaysWithin } from '@arcade/service/access/reach';
import { Refusal } from '@arcade/service/http/refusal';
import { checkCanPlay } from '@arcade/service/registry/fit';
import { Injectable } from '@nestjs/common';
import { AlertLog } from '../alerts/alert-log';
import { Watch } from '../alerts/watch';
import { Boxes } from './boxes';
import { seatedAt } from './editing';

/** Puts a spare in a dead box's place. The spare keeps its own id and token, so it needs no reflashing. */
@Injectable()
export class Replacing {
  constructor(
    private readonly boxes: Boxes,
    private readonly alerts: AlertLog,
    private readonly watch: Watch,
    private readonly bus: Bus,
  ) {}

  async replace(by: Principal, deadId: string, spareId: string): Promise<Box> {
    const { registry, catalogue, audit } = this.boxes;
    const heir = await registry.change(async (edit) => {
      const [dead, spare] = [this.boxes.seenBy(by, deadId), this.boxes.seenBy(by, spareId)];
      for (const box of [dead, spare]) checkPlaysWithin(registry, by, box);
      if (dead === spare) throw new Refusal(400, `Box "${deadId}" cannot replace itself. Name a spare.`);
      if (isGuest(deadId) || isGuest(spareId))
        throw new Refusal(400, "A visitor's box can neither replace nor be replaced. Name a registered box.");
      const partner = spare.opponent ?? seatedAt(registry, spareId)?.id;
      if (partner)
        throw new Refusal(
          409,
          `Box "${spareId}" is no spare: it plays "${partner}". Part them first.`,
          problem('box.spare-paired', { box: spare.name }),
        );

      const { name, site, game, options, opponent, player, muted, settings } = dead;
      const heir = { ...spare, name, site, game, options, opponent, player, muted, settings };
      const host = seatedAt(registry, deadId);
      checkCanPlay(heir, host ?? heir, catalogue);

      edit.put(heir);
      if (host) edit.put({ ...host, opponent: spareId });
      edit.remove(deadId);
      await this.alerts.handOver(edit.transaction(), deadId, spareId);
      await putInOutbox(edit.transaction(), { type: 'replacement', from: deadId, to: spareId, at: Date.now() });
      await audit.record(edit.transaction(), by, {
        action: 'box.replace',
        subjects: [deadId, spareId],
        details: { spare: spareId },
      });
      return heir;
    });
    this.bus.send('arcade/internal/outbox', {});
    // The dead box's alerts close under its own id, so a page that already showed the spare would never hear of it.
    await this.watch.catchUp();
    return heir;
  }
}
