import type { Rejection } from '@arcade/protocol';
import type { Rejected } from '@arcade/protocol/http/boxes';

const KEPT_PER_BOX = 20;

/** Each box's latest rejected messages since this process started. Repeats are counted on one line. */
export class Rejections {
  private readonly boxes = new Map<string, Rejected[]>();

  of(id: string): Rejected[] {
    return this.boxes.get(id) ?? [];
  }

  add(id: string, { reason, detail, count }: Rejection, at: number): void {
    const same = this.of(id).find((other) => other.reason === reason && other.detail === detail);
    const latest = { at: new Date(at).toISOString(), reason, detail, count: count + (same?.count ?? 0) };
    this.boxes.set(id, [latest, ...this.of(id).filter((other) => other !== same)].slice(0, KEPT_PER_BOX));
  }

  forget(id: string): void {
    this.boxes.delete(id);
  }
}
