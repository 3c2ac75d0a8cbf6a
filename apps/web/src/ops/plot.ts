import uPlot from 'uplot';
import type { Format, Formats, TimeStyle } from './format';
import { lineOf, patternOf, type Shape } from './marks';

export interface Series {
  label: string;
  /** The name of a colour among the design's tokens. */
  colour: string;
  values: (number | null)[];
}

export interface Timeline {
  /** Milliseconds since 1970. */
  times: number[];
  timeZone: string;
  /** How the axis and the legend write a time. */
  axisStyle: TimeStyle;
  legendStyle: TimeStyle;
}

export interface PlotLook extends Omit<Timeline, 'times' | 'legendStyle'> {
  shape: Shape;
  colours: string[];
  format: Format;
  time: Formats['time'];
}

const DAY_MS = 86_400_000;
const FONT = '12px system-ui, sans-serif';
/** Whole numbers only: there is no half a play. */
const STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((power) => [power, 2 * power, 5 * power]);
/** Ticks closer than this would repeat their label. */
const SHORTEST_TICK_MS: Partial<Record<TimeStyle, number>> = { weekday: DAY_MS, date: DAY_MS, month: 28 * DAY_MS };

/** uPlot does not stack: each series is drawn as the sum of itself and those before, the tallest first. */
export function dataOf(times: number[], series: Series[], shape: Shape): uPlot.AlignedData {
  let below = times.map(() => 0);
  const stacked = ({ values }: Series): number[] => (below = below.map((sum, at) => sum + (values[at] ?? 0)));
  return [times, ...series.map((one) => (shape === 'bars' ? stacked(one) : one.values)).reverse()];
}

export function optionsOf({
  shape,
  colours,
  format,
  time,
  timeZone,
  axisStyle,
}: PlotLook): Omit<uPlot.Options, 'width' | 'height'> {
  const tokens = getComputedStyle(document.documentElement);
  const token = (name: string): string => tokens.getPropertyValue(`--${name}`).trim();
  const axis = { stroke: token('muted'), font: FONT, ticks: { show: false } };
  const bars = (colour: string, index: number): uPlot.Series => ({
    fill: patternOf(index, colour, token('surface'), uPlot.pxRatio),
    width: 0,
    paths: uPlot.paths.bars?.({ size: [0.75, 40] }),
    points: { show: false },
  });
  const line = (colour: string, index: number): uPlot.Series => ({
    stroke: colour,
    dash: lineOf(index).dashes.map((length) => length * uPlot.pxRatio),
    fill: `${colour}14`,
    width: 2,
    points: {
      show: false,
      filter: lonePoints,
      width: 2,
      size: lineOf(index).size,
      fill: lineOf(index).isRing ? 'transparent' : colour,
    },
  });

  return {
    ms: 1,
    padding: [10, 12, 0, 0],
    tzDate: (at) => uPlot.tzDate(new Date(at), timeZone),
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: {
      x: { range: ({ data: [times] }, first, last) => padded(first, last, times.length) },
      y: { range: (_plot, _least, most) => [0, Math.max(most * 1.1, 2)] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        grid: { show: false },
        space: (_plot, _axis, first, last, width) =>
          Math.max(72, ((SHORTEST_TICK_MS[axisStyle] ?? 0) * width) / (last - first) - 1),
        values: (_plot, ticks) => ticks.map((at) => time(at, axisStyle, timeZone)),
      },
      {
        ...axis,
        size: (_plot, labels: string[] | null) => 14 + 7 * Math.max(2, ...(labels ?? []).map(({ length }) => length)),
        space: 26,
        incrs: STEPS,
        grid: { stroke: token('line'), width: 1 },
        values: (_plot, ticks) => ticks.map((value) => format(value)),
      },
    ],
    series: [{}, ...colours.map((colour, index) => (shape === 'bars' ? bars : line)(token(colour), index)).reverse()],
  };
}

/** Leaves half a step at each end, for the first bar and the last. */
function padded(first: number, last: number, steps: number): [number, number] {
  const half = (last - first) / (steps - 1) / 2;
  return [first - half, last + half];
}

/** A value between two gaps makes no line, so it gets a dot. */
function lonePoints({ data }: uPlot, series: number): number[] {
  const has = (at: number): boolean => typeof data[series]?.[at] === 'number';
  return Array.from(data[0], (_, at) => at).filter((at) => has(at) && !has(at - 1) && !has(at + 1));
}
