// Reads a list of boxes from CSV as spreadsheets really save it.
import { decode, isCharset, UNREADABLE } from '@arcade/protocol/decode';
import { MAX_IMPORT_ROWS } from '@arcade/protocol/http/boxes';
import { undefused } from '@arcade/service/csv';
import { CsvError, parse } from 'csv-parse/sync';
import { type Problem, problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';

const COLUMNS = ['id', 'name', 'site', 'game'] as const;
const FRENCH_HEADINGS = [
  ['nom', 'name'],
  ['jeu', 'game'],
] as const;
const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, blank rows apart. */
const HEADER_WITHIN_ROWS = 30;
const HEADER_WITHIN_CHARACTERS = 65_536;
/** Far more than any field takes. A longer cell is not worth checking further. */
const MAX_CELL_CHARACTERS = 1000;
/** How .xlsx and .ods, and the older .xls, begin. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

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

interface Line {
  row: number;
  cells: string[];
}

export function readSheet(bytes: Uint8Array, charset?: string): SheetRow[] {
  const whole = textOf(bytes, charset).replace(/\r\n?/g, '\n');
  const [hint = '', hinted] = /^"?sep=(.)"?[,;\t]*$/im.exec(whole.slice(0, whole.indexOf('\n'))) ?? [];
  // A sheet may end in a million rows of nothing but delimiters. As empty lines they cost nothing to skip.
  const text = whole.slice(hint.length).replace(/^[,;|\t ]+$/gm, '');

  const { delimiter, header } = findHeader(text, hinted ? [hinted, ...DELIMITERS] : DELIMITERS);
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

  const spill: Flaw = {
    flaw: `It has more cells than the header. Put a text that holds ${JSON.stringify(delimiter)} in double quotes.`,
    problem: problem('sheet.spill', { delimiter }),
  };
  return rows.map(({ row, cells }) => {
    const box: SheetRow['box'] = {};
    for (const [column, index] of places) {
      const cell = cells[index];
      if (cell) box[column] = column === 'id' || column === 'game' ? cell.toLowerCase() : cell;
    }
    return { row, box, ...(cells.slice(columns.length).some(Boolean) ? spill : flawIn(box)) };
  });
}

function textOf(bytes: Uint8Array, charset: string | undefined): string {
  if (WORKBOOK_SIGNATURES.includes(Buffer.from(bytes.subarray(0, 4)).toString('hex')))
    throw new Refusal(
      400,
      'That is a workbook and not CSV. In the spreadsheet, choose Save as and then CSV.',
      problem('sheet.workbook'),
    );
  if (charset !== undefined && !isCharset(charset)) {
    const mend = 'Name one such as utf-8, windows-1252 or macintosh, or leave it out.';
    throw new Refusal(415, `There is no charset "${charset}". ${mend}`);
  }
  return decode(bytes, charset);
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
function findHeader(text: string, delimiters: string[]): { delimiter: string; header: Line } {
  const top = text.slice(0, HEADER_WITHIN_CHARACTERS);
  const known = ({ cells }: Line): number => new Set(cells.map(columnOf).filter(Boolean)).size;
  const [best] = delimiters
    .flatMap((delimiter) =>
      linesOf(top, delimiter, HEADER_WITHIN_ROWS, { lenient: true }).map((header) => ({ delimiter, header })),
    )
    .filter(({ header }) => header.cells.some((cell) => columnOf(cell) === 'id'))
    .sort((a, b) => known(b.header) - known(a.header));
  if (best) return best;
  throw new Refusal(
    400,
    'The file has no "id" column. Give it a header row with id and, if you like, name, site and game.',
    problem('sheet.no-id-column'),
  );
}

function linesOf(text: string, delimiter: string, most: number, { lenient = false } = {}): Line[] {
  const lines: Line[] = [];
  let unclosedRow: number | undefined;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      skip_empty_lines: true,
      to: most,
      on_record: (cells: string[], { empty_lines }) => {
        const row = lines.length + empty_lines + 1;
        // The parser gives up on a quote that a later row's quote seems to close, and keeps the rows between as text.
        if (cells.some((cell) => cell.startsWith('"') && cell.includes('\n'))) unclosedRow ??= row;
        lines.push({ row, cells: cells.map(tidy) });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    unclosedRow ??= lines.length + Number(error.empty_lines) + 1;
  }
  if (lenient || unclosedRow === undefined) return lines;
  throw new Refusal(
    400,
    `Row ${unclosedRow} opens a double quote and does not close it. Close or remove it.`,
    problem('sheet.unclosed-quote', { row: unclosedRow }),
  );
}

/** One line without invisible characters, and without the apostrophe that keeps an exported text from being a formula. */
function tidy(cell: string): string {
  return undefused(
    cell
      .replace(/[\u200b\u2060\ufeff]/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}
