import { Bus, Log, type Messages, OnMessage, Registry, Repeating } from '@arcade/service';
import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Presence } from './presence';
import { Upkeep } from './upkeep';

const SWEEP_MS = 1000;

/** Takes in what the games service says about boxes. */
@Controller()
export class ReportsController implements OnApplicationBootstrap, OnModuleDestroy {
  private sweeping: Repeating | undefined;

  constructor(
    private readonly presence: Presence,
    private readonly upkeep: Upkeep,
    private readonly registry: Registry,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.sweeping = new Repeating('Following presence', SWEEP_MS, this.log, () => this.presence.sweep(Date.now()));
    this.registry.onChange((ids) => ids.forEach((id) => this.registry.get(id) ?? this.presence.forget(id)));
    const askForRoster = (): void => this.bus.send('arcade/internal/roster-wanted', {});
    this.bus.onReconnect(askForRoster);
    askForRoster();
  }

  async onModuleDestroy(): Promise<void> {
    await this.sweeping?.stop();
  }

  @OnMessage('arcade/events/presence')
  onPresence({ box, online, at, parts, firmware }: Messages['arcade/events/presence']): void {
    if (!this.registry.get(box)) return;
    this.presence.report(box, { online, at: Date.parse(at), firmware }, Date.now());
    if (parts) this.upkeep.declare(box, parts);
  }

  @OnMessage('arcade/internal/roster')
  onRoster({ at, boxes }: Messages['arcade/internal/roster']): void {
    for (const { box, parts, firmware } of boxes.filter((entry) => this.registry.get(entry.box))) {
      this.presence.report(box, { online: true, at, firmware }, Date.now());
      if (parts) this.upkeep.declare(box, parts);
    }
  }

  @OnMessage('arcade/internal/activity')
  onActivity({ boxes }: Messages['arcade/internal/activity']): void {
    for (const { box, health } of boxes) if (health) this.presence.reportHealth(box, health);
  }

  @OnMessage('arcade/internal/trouble')
  onTrouble({ box, kind }: Messages['arcade/internal/trouble']): void {
    if (kind === 'flooding') this.upkeep.suspend(box);
  }
}
