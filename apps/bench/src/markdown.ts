import type { Estimate } from './statistics';

/** Cells by the heading of their column. */
export type Row = Record<string, string | number>;

function markdownTable(rows: Row[]): string {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [headings, ...rows.map((row) => headings.map((heading) => String(row[heading])))];
  const widths = headings.map((_, column) => Math.max(...lines.map((cells) => cells[column]?.length ?? 0)));
  const rule = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export const printTable = (title: string, rows: Row[]): void => console.log(`\n${title}\n\n${markdownTable(rows)}`);

export const asNumber = ({ value, low, high }: Estimate): string =>
  `${value.toFixed(1)} (${low.toFixed(1)} to ${high.toFixed(1)})`;

export const asPercent = ({ value, low, high }: Estimate): string =>
  `${Math.round(value * 100)}% (${Math.round(low * 100)} to ${Math.round(high * 100)})`;
