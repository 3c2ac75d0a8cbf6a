import type { Point } from '../influx/measurements';
import type { Rollups } from '../rollups/rollups';
import type { Subject } from './subject';

/** Where figures go. */
export interface Sink {
  rollups: Rollups;
  /** Absent without InfluxDB, so that `influx?.write(…)` does not even build the point. */
  influx?: { write(point: Point): void };
}

export function countError({ rollups }: Sink, { box, site }: Subject, kind: string, at: number, count = 1): void {
  rollups.countAt(site, 'errors', kind, at, count);
  rollups.countByBox('box-errors', box, at, count);
}
