import type { Database } from '@arcade/service';
import { describeAlerts } from './alerts-suite';
import { describeGuests } from './guests-suite';
import { Rig } from './rig';
import { describeUpkeep } from './upkeep-suite';

/** What fleet keeps, which must be the same on every database. */
export function describeStorage(open: () => Promise<Database>): void {
  const rig = new Rig(open);
  describe('upkeep', () => describeUpkeep(rig));
  describe('alerts', () => describeAlerts(rig));
  describe('guests', () => describeGuests(rig));
}
