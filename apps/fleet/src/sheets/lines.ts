// From the bytes of a CSV file, as spreadsheets really save it, to numbered rows of tidy cells.
import { decode, isCharset } from '@arcade/protocol/decode';
import { type Problem, problem } from '@arcade/protocol/http/problem';
import { undefused } from '@arcade/service/csv';
import { Refusal } from '@arcade/service/http/refusal';
import { CsvError, parse } from 'csv-parse/sync';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, blank rows apart. */
export const HEADER_WITHIN_ROWS = 30;
const HEADER_WITHIN_CHARACTERS = 65_536;
/** How .xlsx and .ods, and the older .xls, begin. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

export interface Csv {
  text: string;
  /** Those that it may have. One that the file itself names comes first. */
  delimiters: string[];
}

export interface Line {
  /** As the spreadsheet numbers it. */
  row: number;
  cells: string[];
}

export function openCsv(bytes: Uint8Array, charset: string | undefined): Csv {
  const whole = textOf(bytes, charset).replace(/\r\n?/g, '\n');
  const [hint = '', hinted] = /^"?sep=(.)"?[,;\t]*$/im.exec(whole.slice(0, whole.indexOf('\n'))) ?? [];
  // A sheet may end in a million rows of nothing but delimiters. As empty lines they cost nothing to skip.
  const text = whole.slice(hint.length).replace(/^[,;|\t ]+$/gm, '');
  return { text, delimiters: hinted ? [hinted, ...DELIMITERS] : DELIMITERS };
}

/** The rows among which the header is, as each delimiter would split them. */
export function topsOf({ text, delimiters }: Csv): { delimiter: string; lines: Line[] }[] {
  const top = text.slice(0, HEADER_WITHIN_CHARACTERS);
  return delimiters.map((delimiter) => ({
    delimiter,
    lines: linesOf(top, delimiter, HEADER_WITHIN_ROWS, { lenient: true }),
  }));
}

/** What to say of a row that is longer than the header. */
export const spillOf = (delimiter: string): { flaw: string; problem: Problem } => ({
  flaw: `It has more cells than the header. Put a text that holds ${JSON.stringify(delimiter)} in double quotes.`,
  problem: problem('sheet.spill', { delimiter }),
});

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

export function linesOf(text: string, delimiter: string, most: number, { lenient = false } = {}): Line[] {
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
