import { Catalogue } from '@arcade/engine';
import type { BoxPatch, BulkPatch, NewBox } from '@arcade/protocol/http/boxes';
import { type Box, newBox, randomToken, Registry, type RegistryEdit } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@arcade/service/http/refusal';
import { patched, seatedAt } from './editing';

/** What the operator does to the registry. Each change is all or nothing. */
@Injectable()
export class Boxes {
  constructor(
    readonly registry: Registry,
    readonly catalogue: Catalogue,
  ) {}

  get(id: string): Box {
    const box = this.registry.get(id);
    if (!box) throw new Refusal(404, `There is no box "${id}". GET /api/boxes lists those that there are.`);
    return box;
  }

  add(given: NewBox): Promise<Box> {
    return this.put(() => this.drafted(given));
  }

  /** The box that this would register. Call it inside a change of the registry. */
  drafted({ id, source, ...patch }: NewBox): Box {
    if (this.registry.get(id)) throw new Refusal(409, `There is already a box "${id}". Choose another id.`);
    return patched(newBox({ id, source }), patch, this);
  }

  patch(id: string, patch: BoxPatch): Promise<Box> {
    return this.put(() => patched(this.get(id), patch, this));
  }

  patchAll({ ids, patch }: BulkPatch): Promise<Box[]> {
    return this.registry.change((edit) => {
      const boxes = [...new Set(ids)].map((id) => patched(this.get(id), patch, this));
      for (const box of boxes) edit.put(box);
      return boxes;
    });
  }

  /** The old token, and the invites and spectator links made before, stop working. */
  renewToken(id: string): Promise<Box> {
    return this.put(() => ({ ...this.get(id), nonce: randomToken(8) }));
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

  private put(make: () => Box): Promise<Box> {
    return this.registry.change((edit) => {
      const box = make();
      edit.put(box);
      return box;
    });
  }
}
