import { stringify } from 'csv-stringify/sync';

/** Goes before the first row. Without it, Excel reads the file in the system's old encoding. */
export const CSV_BOM = '\ufeff';

/** A spreadsheet that expects semicolons splits at them even inside quotes, so a formula could begin after one too. */
const FORMULA_START = /(^\s*|;\s*"?)(?=[=+\-@\uff1d\uff0b\uff0d\uff20])/g;
const DEFUSED = /(^|;\s*"?)'(?=[=+\-@\uff1d\uff0b\uff0d\uff20])/g;

/** Rows as CSV in which no text can become a formula. Numbers stay numbers, negative ones too. */
export function csvRows(rows: (string | number | boolean | null)[][]): string {
  return stringify(rows, {
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    cast: { string: (text) => text.replace(FORMULA_START, "$1'"), boolean: (value) => (value ? 'yes' : 'no') },
  });
}

/** A text as it was before `csvRows` wrote it. */
export const undefused = (text: string): string => text.replace(DEFUSED, '$1');
