import { Catalogue } from '@arcade/engine';
import type { BoxPatch, BulkPatch, NewBox, PatchQuery } from '@arcade/protocol/http/boxes';
import { type Box, newBox, randomToken, Registry, type RegistryEdit } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';
import { patched, seatedAt } from './editing';

/** The old token, and the invites and spectator links made before, stop working. */
const withNewToken = (box: Box): Box => ({ ...box, nonce: randomToken(8) });

/** What the operator does to the registry. Each change is all or nothing. */
@Injectable()
export class Boxes {
  constructor(
    readonly registry: Registry,
    readonly catalogue: Catalogue,
  ) {}

  get(id: string): Box {
    const box = this.registry.get(id);
    if (!box)
      throw new Refusal(
        404,
        `There is no box "${id}". GET /api/boxes lists those that there are.`,
        problem('box.unknown', { box: id }),
      );
    return box;
  }

  add(given: NewBox): Promise<Box> {
    return this.put(() => this.drafted(given));
  }

  /** The box that this would register. Call it inside a change of the registry. */
  drafted({ id, source, ...patch }: NewBox): Box {
    if (this.registry.get(id))
      throw new Refusal(
        409,
        `There is already a box "${id}". Choose another id.`,
        problem('box.id-taken', { box: id }),
      );
    return patched(newBox({ id, source }), patch, this);
  }

  patch(id: string, patch: BoxPatch, query?: PatchQuery): Promise<Box> {
    return this.put(() => patched(this.get(id), patch, this, query));
  }

  patchAll({ ids, patch }: BulkPatch, query?: PatchQuery): Promise<Box[]> {
    return this.putAll(ids, (box) => patched(box, patch, this, query));
  }

  renewToken(id: string): Promise<Box> {
    return this.put(() => withNewToken(this.get(id)));
  }

  renewTokens(ids: string[]): Promise<Box[]> {
    return this.putAll(ids, withNewToken);
  }

  remove(id: string): Promise<void> {
    return this.registry.change((edit) => this.removeAll(edit, [this.get(id).id]));
  }

  /** Removes boxes, and frees the seats that they had. */
  removeAll(edit: RegistryEdit, ids: string[]): void {
    for (const id of ids) this.unseat(edit, id);
    for (const id of ids) edit.remove(id);
  }

  unseat(edit: RegistryEdit, id: string): void {
    const host = seatedAt(this.registry, id);
    if (host) edit.put({ ...host, opponent: null, leaver: id });
  }

  private putAll(ids: string[], change: (box: Box) => Box): Promise<Box[]> {
    return this.registry.change((edit) => {
      const boxes = [...new Set(ids)].map((id) => change(this.get(id)));
      for (const box of boxes) edit.put(box);
      return boxes;
    });
  }

  private put(make: () => Box): Promise<Box> {
    return this.registry.change((edit) => {
      const box = make();
      edit.put(box);
      return box;
    });
  }
}
