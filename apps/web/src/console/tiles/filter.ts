import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { ALERT_NAMES } from '../words';

export const STATES = [
  { state: '', label: 'Boxes', tone: '', has: (): boolean => true },
  { state: 'online', label: 'Online', tone: 'good', has: (box: BoxInfo): boolean => box.online },
  { state: 'offline', label: 'Offline', tone: '', has: (box: BoxInfo): boolean => !box.online },
  { state: 'alerts', label: 'With alerts', tone: 'bad', has: (box: BoxInfo): boolean => box.alerts.length > 0 },
];

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The boxes of a site and a game, if those are given, that have every word searched for; accents and case apart. */
export function matching(boxes: BoxInfo[], query: URLSearchParams): BoxInfo[] {
  const [site, game] = [query.get('site'), query.get('game')];
  const words = plain(query.get('q') ?? '')
    .split(/\s+/)
    .filter(Boolean);
  return boxes.filter((box) => {
    if ((site && box.site !== site) || (game && box.game !== game)) return false;
    if (words.length === 0) return true;
    const alerts = box.alerts.map(({ kind }) => ALERT_NAMES[kind]);
    const text = plain([box.id, box.name, box.site, box.game, box.player, ...alerts].join(' '));
    return words.every((word) => text.includes(word));
  });
}
