import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { CSV_BOM, csvRows } from '@arcade/service/csv';

const FIELDS = ['id', 'name', 'site', 'game', 'opponent', 'player', 'muted', 'online', 'firmware'] as const;

export function writeSheet(boxes: BoxInfo[]): string {
  const rows = boxes.map((box) => [...FIELDS.map((field) => box[field]), box.alerts.map(({ kind }) => kind).join(' ')]);
  return CSV_BOM + csvRows([[...FIELDS, 'alerts'], ...rows]);
}
