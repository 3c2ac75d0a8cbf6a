import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { table } from '../printing';

export function boxTable(boxes: BoxInfo[]): string {
  return table(
    boxes.map(({ id, name, site, game, online, muted, alerts }) => ({
      id,
      name,
      site,
      game,
      state: (online ? 'online' : 'offline') + (muted ? ', muted' : ''),
      alerts: alerts.map(({ kind }) => kind).join(', '),
    })),
  );
}
