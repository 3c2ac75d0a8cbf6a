import 'uplot/dist/uPlot.min.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import uPlot from 'uplot';
import { count, type Format, orNone, sumOf, timeText } from './format';
import { dataOf, optionsOf, type Series, type Shape, type Timeline } from './plot';

interface ChartProps {
  title: string;
  shape: Shape;
  timeline: Timeline;
  series: Series[];
  format?: Format;
  /** What to say when there is nothing to draw. */
  empty: string;
  wide?: boolean;
}

/** A chart in a card. Its legend gives the values under the pointer, and otherwise the total or the latest. */
export function Chart({ title, shape, timeline, series, format = count, empty, wide }: ChartProps): ReactNode {
  const [pointed, setPointed] = useState<number>();
  const pointedAt = pointed === undefined ? undefined : timeline.times[pointed];
  const drawn = series.filter(({ values }) => values.some((value) => value !== null));
  const valueOf = ({ values }: Series): number | null | undefined => {
    if (shape === 'bars') return pointed === undefined ? sumOf(values) : (values[pointed] ?? 0);
    return pointed === undefined ? values.findLast((value) => value !== null) : values[pointed];
  };
  const atRest = shape === 'bars' ? 'Total' : 'Latest';

  return (
    <section className={`card ops-chart ${wide ? 'wide' : ''}`} aria-label={title}>
      <h2>{title}</h2>
      {drawn.length === 0 ? (
        <p className="empty ops-plot">{empty}</p>
      ) : (
        <>
          <Plot {...{ shape, timeline, format }} series={drawn} onPoint={setPointed} />
          <ul className="ops-legend">
            <li>{pointedAt === undefined ? atRest : timeText(pointedAt, timeline.legendStyle, timeline.timeZone)}</li>
            {drawn.map((one) => (
              <li key={one.label}>
                <span className="dot" style={{ background: `var(--${one.colour})` }} />
                {one.label} <b>{orNone(valueOf(one), format)}</b>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

interface PlotProps extends Required<Pick<ChartProps, 'shape' | 'timeline' | 'series' | 'format'>> {
  onPoint: (index: number | undefined) => void;
}

function Plot({ shape, timeline: { times, timeZone, axisStyle }, series, format, onPoint }: PlotProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  // As text, so that a refresh with the same look and data disturbs nothing.
  const colours = series.map(({ colour }) => colour).join();
  const data = JSON.stringify(dataOf(times, series, shape));

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const options = optionsOf({ shape, colours: colours.split(','), format, timeZone, axisStyle });
    const hooks = { setCursor: [({ cursor }: uPlot) => onPoint(cursor.idx ?? undefined)] };
    const made = (plot.current = new uPlot({ ...options, ...size(), hooks }, undefined, element));
    const resizing = new ResizeObserver(() => made.setSize(size()));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [shape, colours, format, timeZone, axisStyle, onPoint]);

  // It follows the effect above, so a plot that was just made gets its data too.
  useEffect(
    () => plot.current?.setData(JSON.parse(data) as uPlot.AlignedData),
    [data, shape, colours, format, timeZone, axisStyle],
  );

  return <div ref={frame} className="ops-plot" aria-hidden />;
}
