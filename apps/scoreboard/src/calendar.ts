import { coreSettings, Database, Settings } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { type Beginnings, keepPeriods, periodsAt } from './boards/periods';
import { writing } from './session';

/** Knows when the present day, week and month began, and sees to it that they have their boards. */
@Injectable()
export class Calendar {
  readonly zone: string;
  private today?: ReturnType<typeof periodsAt> & { opened: Promise<void> };

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    this.zone = settings.read(coreSettings).timeZone;
  }

  async beginnings(now = Date.now()): Promise<Beginnings> {
    if (!this.today || now < this.today.since.day || now >= this.today.until) {
      const periods = periodsAt(now, this.zone);
      const opened = writing(this.database, (session) => keepPeriods(session, periods.since));
      this.today = { ...periods, opened };
      opened.catch(() => (this.today = undefined));
    }
    const { since, opened } = this.today;
    await opened;
    return since;
  }
}
