import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DropCause } from '@arcade/protocol/http/ops';
import type { CleanPoint } from './measurements';

const SEGMENT_BYTES = 256 * 1024;
const SEGMENT_NAME = /^\d{12}\.ndjson$/;

interface Segment {
  name: string;
  bytes: number;
  /** Known for those that this process wrote. */
  points?: number;
}

/**
 * Points on their way to InfluxDB, one a line in numbered files. A file goes only once InfluxDB has its points, so after
 * a crash some may be sent again; they then overwrite themselves. It blocks, and is meant for a worker thread.
 */
export class Spool {
  bytes = 0;
  /** The oldest first. */
  private readonly segments: Segment[];
  /** Never one from an earlier run, whose last line may be torn. */
  private growing: Required<Segment> | undefined;
  private lent: Segment | undefined;
  private lastNumber: number;

  constructor(
    private readonly folder: string,
    private readonly limitBytes: number,
    private readonly onDropped: (cause: DropCause, count: number) => void,
  ) {
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => SEGMENT_NAME.test(name)) : [];
    this.segments = names.sort().map((name) => ({ name, bytes: statSync(join(folder, name)).size }));
    this.bytes = this.segments.reduce((sum, { bytes }) => sum + bytes, 0);
    this.lastNumber = parseInt(names.at(-1) ?? '0', 10);
  }

  /** Past the limit, the oldest points make room. If the disk fails, it counts what is lost and throws. */
  add(points: CleanPoint[]): void {
    const lines = points.map((point) => `${JSON.stringify(point)}\n`);
    for (let from = 0, to = 0; from < lines.length; from = to) {
      for (let length = 0; to < lines.length && length < SEGMENT_BYTES; to++) length += lines[to]?.length ?? 0;
      try {
        this.append(lines.slice(from, to));
      } catch (error) {
        this.growing = undefined;
        this.onDropped('disk', lines.length - from);
        throw error;
      }
      this.makeRoom();
    }
  }

  /** Hands the oldest file's points to `deliver`, and forgets them if it resolves. Returns false if there is none. */
  async deliverOldest(deliver: (points: CleanPoint[]) => Promise<void>): Promise<boolean> {
    const segment = this.segments[0];
    if (!segment) return false;
    if (segment === this.growing) this.growing = undefined;
    const lines = this.read(segment);
    const points = lines.flatMap(parse);

    this.lent = segment;
    try {
      if (points.length > 0) await deliver(points);
    } finally {
      this.lent = undefined;
    }
    this.remove(segment);
    const lost = (segment.points ?? lines.length) - points.length;
    if (lost > 0) this.onDropped('disk', lost);
    return true;
  }

  private append(lines: string[]): void {
    const text = Buffer.from(lines.join(''));
    if (!this.growing || this.growing.bytes + text.length > SEGMENT_BYTES) {
      mkdirSync(this.folder, { recursive: true });
      this.growing = { name: `${String(++this.lastNumber).padStart(12, '0')}.ndjson`, bytes: 0, points: 0 };
      this.segments.push(this.growing);
    }
    appendFileSync(join(this.folder, this.growing.name), text);
    this.growing.bytes += text.length;
    this.growing.points += lines.length;
    this.bytes += text.length;
  }

  private makeRoom(): void {
    while (this.bytes > this.limitBytes) {
      const oldest = this.segments.find((segment) => segment !== this.lent);
      if (!oldest) return;
      this.onDropped('spool-full', oldest.points ?? this.read(oldest).length);
      this.remove(oldest);
    }
  }

  private read({ name }: Segment): string[] {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  }

  private remove(segment: Segment): void {
    rmSync(join(this.folder, segment.name), { force: true });
    this.segments.splice(this.segments.indexOf(segment), 1);
    this.bytes -= segment.bytes;
    if (segment === this.growing) this.growing = undefined;
  }
}

function parse(line: string): CleanPoint[] {
  try {
    const point = JSON.parse(line) as CleanPoint | null;
    return point?.measurement ? [point] : [];
  } catch {
    return [];
  }
}
