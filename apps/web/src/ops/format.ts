import { useMemo } from 'react';
import { durationText } from '../shell/formats';
import { type Texts, useTexts } from '../shell/texts';

/** What stands for a figure that was not measured. */
const NO_FIGURE = '–';
const BYTES_PER_MB = 2 ** 20;

export type Format = (value: number) => string;

export const orNone = (value: number | null | undefined, format: Format): string =>
  typeof value === 'number' ? format(value) : NO_FIGURE;

export const sumOf = (values: (number | null)[]): number =>
  values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

/** The latest step in which any of these was measured, or -1. */
export const latestIn = (series: { values: (number | null)[] }[]): number =>
  Math.max(-1, ...series.map(({ values }) => values.map((value) => value !== null).lastIndexOf(true)));

const CLOCK = { hour: '2-digit', minute: '2-digit' } as const;
const TIME_STYLES = {
  clock: CLOCK,
  weekday: { weekday: 'short', day: 'numeric' },
  moment: { weekday: 'short', ...CLOCK },
  instant: { day: 'numeric', month: 'short', ...CLOCK, second: '2-digit' },
  date: { day: 'numeric', month: 'short' },
  month: { month: 'short' },
  fullMonth: { month: 'long' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;
export type TimeStyle = keyof typeof TIME_STYLES;

export interface Formats extends Record<'count' | 'milliseconds' | 'megabytes' | 'duration', Format> {
  time: (at: number | string, style: TimeStyle, timeZone: string) => string;
}

function formatsIn(t: Texts): Formats {
  const amountOf = (unit: string, value: number): string =>
    t.intl.formatNumber(value, { style: 'unit', unit, maximumFractionDigits: value < 10 ? 1 : 0 });
  return {
    count: (value) => t.intl.formatNumber(value, { maximumFractionDigits: 0 }),
    milliseconds: (ms) => amountOf('millisecond', ms),
    megabytes: (bytes) => amountOf('megabyte', bytes / BYTES_PER_MB),
    duration: (ms) => durationText(t, ms, 'hour'),
    time: (at, style, timeZone) => t.intl.formatDate(at, { ...TIME_STYLES[style], timeZone }),
  };
}

/** How figures are written in the page's language. They stay the same functions until that changes. */
export function useFormats(): Formats {
  const t = useTexts();
  return useMemo(() => formatsIn(t), [t]);
}
