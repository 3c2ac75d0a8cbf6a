import { coreSettings, Database, Settings } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { keepPeriods, type Periods, periodsAt } from './boards/periods';
import { writing } from './transaction';

/** Knows the present day, week and month, and sees to it that they have their boards. */
@Injectable()
export class Calendar {
  readonly zone: string;
  private today?: { periods: Periods; opened: Promise<void> };

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    this.zone = settings.read(coreSettings).timeZone;
  }

  async periods(now = Date.now()): Promise<Periods> {
    if (!this.today || now < this.today.periods.day.since || now >= this.today.periods.day.until) {
      const periods = periodsAt(now, this.zone);
      const opened = writing(this.database, (transaction) => keepPeriods(transaction, periods));
      this.today = { periods, opened };
      opened.catch(() => (this.today = undefined));
    }
    const { periods, opened } = this.today;
    await opened;
    return periods;
  }
}
