import { type Messages, OnMessage } from '@arcade/service';
import { Controller } from '@nestjs/common';
import { Telemetry } from './telemetry';

@Controller()
export class MessagesController {
  constructor(private readonly telemetry: Telemetry) {}

  @OnMessage('arcade/internal/activity')
  activity({ at, boxes }: Messages['arcade/internal/activity']): void {
    const reports = boxes.map((report) => this.telemetry.presence.withoutOldLogins(report));
    this.telemetry.activity.hear(at, reports, performance.now());
  }

  @OnMessage('arcade/internal/roster')
  roster({ at, boxes }: Messages['arcade/internal/roster']): void {
    this.telemetry.presence.hearRoster(at, boxes, performance.now());
  }

  @OnMessage('arcade/internal/vitals')
  vitals(report: Messages['arcade/internal/vitals']): void {
    this.telemetry.processes.hear(report, performance.now());
    this.telemetry.noteListening();
  }

  @OnMessage('arcade/internal/site-renamed')
  siteRenamed({ from, to }: Messages['arcade/internal/site-renamed']): Promise<void> {
    return this.telemetry.renameSite(from, to);
  }

  @OnMessage('arcade/events/presence')
  presence(event: Messages['arcade/events/presence']): void {
    this.telemetry.presence.hearEvent(event, performance.now());
  }

  @OnMessage('arcade/events/match')
  match(event: Messages['arcade/events/match']): void {
    this.telemetry.events.hearMatch(event);
    this.telemetry.hurry();
  }

  @OnMessage('arcade/events/alert')
  alert(event: Messages['arcade/events/alert']): void {
    this.telemetry.events.hearAlert(event);
  }
}
