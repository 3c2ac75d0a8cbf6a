// Reads a list of boxes from CSV as spreadsheets really save it.
import { UNREADABLE } from '@arcade/protocol/decode';
import { MAX_IMPORT_ROWS } from '@arcade/protocol/http/boxes';
import { type Problem, problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';
import { type Csv, HEADER_WITHIN_ROWS, type Line, linesOf, openCsv, spillOf, topsOf } from './lines';

const COLUMNS = ['id', 'name', 'site', 'game'] as const;
const FRENCH_HEADINGS = [
  ['nom', 'name'],
  ['jeu', 'game'],
] as const;
/** Far more than any field takes. A longer cell is not worth checking further. */
const MAX_CELL_CHARACTERS = 1000;
type Column = (typeof COLUMNS)[number];

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  row: number;
  /** Empty cells are left out. */
  box: Partial<Record<Column, string>>;
  /** What is wrong with the row as a whole. */
  flaw?: string;
  /** The same for a page. */
  problem?: Problem;
}

type Flaw = Pick<SheetRow, 'flaw' | 'problem'>;

export function readSheet(bytes: Uint8Array, charset?: string): SheetRow[] {
  const csv = openCsv(bytes, charset);
  const { text } = csv;
  const { delimiter, header } = findHeader(csv);
  const columns = columnsOf(header.cells);
  const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
  if (twice)
    throw new Refusal(
      400,
      `Row ${header.row} has two "${twice}" columns. Rename or remove one.`,
      problem('sheet.column-twice', { row: header.row, column: twice }),
    );

  const lines = linesOf(text, delimiter, HEADER_WITHIN_ROWS + MAX_IMPORT_ROWS + 1).filter(
    ({ row }) => row > header.row,
  );
  if (lines.length > MAX_IMPORT_ROWS)
    throw new Refusal(
      413,
      `The file has over ${MAX_IMPORT_ROWS.toLocaleString('en')} rows. Split it into several.`,
      problem('sheet.too-many-rows', { most: MAX_IMPORT_ROWS }),
    );
  const places = columns.flatMap((column, index) => (column ? [[column, index] as const] : []));
  const idIndex = columns.indexOf('id');
  const rows = lines.filter(({ cells }) => cells.some(Boolean) && columnOf(cells[idIndex] ?? '') !== 'id');
  if (rows.length === 0)
    throw new Refusal(
      400,
      `The file has no boxes below its header in row ${header.row}.`,
      problem('sheet.empty', { row: header.row }),
    );

  return rows.map(({ row, cells }) => {
    const box: SheetRow['box'] = {};
    for (const [column, index] of places) {
      const cell = cells[index];
      if (cell) box[column] = column === 'id' || column === 'game' ? cell.toLowerCase() : cell;
    }
    return { row, box, ...(cells.slice(columns.length).some(Boolean) ? spillOf(delimiter) : flawIn(box)) };
  });
}

function flawIn(box: SheetRow['box']): Flaw | undefined {
  for (const [column, cell] of Object.entries(box)) {
    if (cell.length > MAX_CELL_CHARACTERS)
      return { flaw: `Its ${column} is far too long. Shorten it.`, problem: problem('sheet.bad-cell', { column }) };
    if (cell.includes(UNREADABLE))
      return {
        flaw: `Its ${column} has a letter that cannot be read. Say how the file was saved (its charset), or save it as CSV UTF-8.`,
        problem: problem('sheet.unreadable', { column }),
      };
  }
  return undefined;
}

/** `Box ID`, `box_name` and `Game` all count. */
function columnOf(heading: string): Column | undefined {
  const bare = heading.toLowerCase().replace(/^box[ _-]?/, '');
  return COLUMNS.find((column) => column === bare);
}

/** A French heading counts where the file has no English one for that column. */
function columnsOf(headings: string[]): (Column | undefined)[] {
  const columns = headings.map(columnOf);
  for (const [french, column] of FRENCH_HEADINGS) {
    const index = headings.findIndex((heading) => heading.toLowerCase() === french);
    if (index >= 0 && !columns.includes(column)) columns[index] = column;
  }
  return columns;
}

/** The header is the row, under any delimiter, that names the id column and the most others. */
function findHeader(csv: Csv): { delimiter: string; header: Line } {
  const known = ({ cells }: Line): number => new Set(cells.map(columnOf).filter(Boolean)).size;
  const [best] = topsOf(csv)
    .flatMap(({ delimiter, lines }) => lines.map((header) => ({ delimiter, header })))
    .filter(({ header }) => header.cells.some((cell) => columnOf(cell) === 'id'))
    .sort((a, b) => known(b.header) - known(a.header));
  if (best) return best;
  throw new Refusal(
    400,
    'The file has no "id" column. Give it a header row with id and, if you like, name, site and game.',
    problem('sheet.no-id-column'),
  );
}
