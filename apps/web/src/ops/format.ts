/** What stands for a figure that was not measured. */
const NO_FIGURE = '–';

export type Format = (value: number) => string;

const decimal = (value: number, digits: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: digits });

export const count: Format = (value) => decimal(value, 0);
export const counted = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;
export const milliseconds: Format = (ms) => `${decimal(ms, ms < 10 ? 1 : 0)} ms`;
export const megabytes: Format = (bytes) => `${decimal(bytes / 2 ** 20, bytes < 2 ** 23 ? 1 : 0)} MB`;

export const duration: Format = (ms) => {
  const minutes = ms / 60_000;
  if (minutes < 2) return `${decimal(ms / 1000, 0)} s`;
  return minutes < 120 ? `${decimal(minutes, 0)} min` : `${decimal(minutes / 60, 0)} h`;
};

export const orNone = (value: number | null | undefined, format: Format): string =>
  typeof value === 'number' ? format(value) : NO_FIGURE;

export const sumOf = (values: (number | null)[]): number =>
  values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

const TIME_STYLES = {
  clock: { hour: '2-digit', minute: '2-digit' },
  weekday: { weekday: 'short', day: 'numeric' },
  moment: { weekday: 'short', hour: '2-digit', minute: '2-digit' },
  instant: { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit', second: '2-digit' },
  date: { day: 'numeric', month: 'short' },
  month: { month: 'short' },
  fullMonth: { month: 'long' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;
export type TimeStyle = keyof typeof TIME_STYLES;

export const timeText = (at: number | string, style: TimeStyle, timeZone: string): string =>
  new Date(at).toLocaleString('en-GB', { ...TIME_STYLES[style], timeZone });
