import { Bus, type Messages, OnMessage } from '@arcade/service';
import { Controller } from '@nestjs/common';
import { Intake } from '../intake';
import { Leaderboards } from '../leaderboards';

@Controller()
export class MessagesController {
  constructor(
    private readonly bus: Bus,
    private readonly intake: Intake,
    private readonly leaderboards: Leaderboards,
  ) {}

  @OnMessage('arcade/internal/outbox')
  wake(): void {
    void this.intake.catchUp();
  }

  @OnMessage('arcade/internal/records-wanted')
  async answer(wanted: Messages['arcade/internal/records-wanted']): Promise<void> {
    this.bus.send('arcade/internal/records', await this.leaderboards.records(wanted));
  }
}
