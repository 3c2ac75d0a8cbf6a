import { ALL, around, CENTRE, down, left, right, up } from './cells';

/** A side's own cells, and every empty cell that is joined to them. */
function reachOf(pieces: number, empty: number): number {
  const wider = pieces | (around(pieces) & empty);
  return wider === pieces ? pieces : reachOf(wider, empty);
}

/** Whether a side can shuffle for ever, safe: none of its pieces can be taken, and one behind the front can move. */
export function hasBarrier(own: number, enemy: number): boolean {
  const empty = ALL & ~(own | enemy);
  const reach = reachOf(enemy, empty);
  const exposed = own & ~CENTRE & ((up(reach) & down(reach)) | (left(reach) & right(reach)));
  const sheltered = own & ~around(reach);
  return exposed === 0 && (around(sheltered) & empty) !== 0;
}
