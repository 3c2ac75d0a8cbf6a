import { Catalogue } from '@arcade/engine';
import { coversSite } from '@arcade/protocol';
import type { BoxPatch, BulkPatch, NewBox, PatchQuery } from '@arcade/protocol/http/boxes';
import type { Principal } from '@arcade/protocol/http/keys';
import { problem } from '@arcade/protocol/http/problem';
import { Audit, type Box, type Change, newBox, randomToken, Registry, type RegistryEdit } from '@arcade/service';
import { checkPlaysWithin, checkSite, defaultSiteOf } from '@arcade/service/access/reach';
import { Refusal } from '@arcade/service/http/refusal';
import { Injectable } from '@nestjs/common';
import { noSuchOpponent, patched, seatedAt } from './editing';

/** The old token, and the invites and spectator links made before, stop working. */
const withNewToken = (box: Box): Box => ({ ...box, nonce: randomToken(8) });

const noSuchBox = (id: string): Refusal =>
  new Refusal(
    404,
    `There is no box "${id}". GET /api/boxes lists those that there are.`,
    problem('box.unknown', { box: id }),
  );

/** What a box has in the fields that a patch sets. */
export const patchedFields = (box: Box, patch: object): object =>
  Object.fromEntries(Object.entries(box).filter(([field]) => field in patch));

/** What those with a key do to the registry. Each change is all or nothing, with its entry in the audit log. */
@Injectable()
export class Boxes {
  constructor(
    readonly registry: Registry,
    readonly catalogue: Catalogue,
    readonly audit: Audit,
  ) {}

  get(id: string): Box {
    const box = this.registry.get(id);
    if (!box) throw noSuchBox(id);
    return box;
  }

  /** To a key that is kept to some sites, a box of another does not exist. */
  seenBy(by: Principal, id: string): Box {
    const box = this.get(id);
    if (!coversSite(by, box.site)) throw noSuchBox(id);
    return box;
  }

  add(by: Principal, { id, ...details }: NewBox): Promise<Box> {
    return this.put(by, { action: 'box.add', details }, () => this.drafted(by, { id, ...details }));
  }

  /** The box that this would register. Call it inside a change of the registry. */
  drafted(by: Principal, { id, source, ...patch }: NewBox): Box {
    if (this.registry.get(id))
      throw new Refusal(
        409,
        `There is already a box "${id}". Choose another id.`,
        problem('box.id-taken', { box: id }),
      );
    return this.patched(by, newBox({ id, source }), { ...patch, site: patch.site ?? defaultSiteOf(by) });
  }

  patch(by: Principal, id: string, patch: BoxPatch, query?: PatchQuery): Promise<Box> {
    return this.put(by, { action: 'box.change', details: patch }, () =>
      this.patched(by, this.seenBy(by, id), patch, query),
    );
  }

  patchAll(by: Principal, { ids, patch }: BulkPatch, query?: PatchQuery): Promise<Box[]> {
    return this.putAll(by, { action: 'box.change', details: patch }, () =>
      this.allSeenBy(by, ids).map((box) => this.patched(by, box, patch, query)),
    );
  }

  renewToken(by: Principal, id: string): Promise<Box> {
    return this.put(by, { action: 'box.renew-token' }, () => withNewToken(this.seenBy(by, id)));
  }

  renewTokens(by: Principal, ids: string[]): Promise<Box[]> {
    return this.putAll(by, { action: 'box.renew-token' }, () => this.allSeenBy(by, ids).map(withNewToken));
  }

  /** @param by None for a guest who deletes their own. */
  remove(by: Principal | undefined, id: string): Promise<void> {
    return this.registry.change(async (edit) => {
      const box = by ? this.seenBy(by, id) : this.get(id);
      if (by) checkPlaysWithin(this.registry, by, box);
      this.removeAll(edit, [id]);
      const before = { name: box.name, site: box.site };
      await this.audit.record(edit.transaction(), by, { action: 'box.delete', subjects: [id], before });
    });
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

  /** Stores the boxes that `make` gives. It is called inside a change of the registry. */
  putAll(by: Principal, change: Change, make: () => Box[] | Promise<Box[]>): Promise<Box[]> {
    return this.registry.change(async (edit) => {
      const boxes = await make();
      for (const box of boxes) edit.put(box);
      const only = boxes.length === 1 ? boxes[0] : undefined;
      const old = only && this.registry.get(only.id);
      const before = old && patchedFields(old, change.details ?? {});
      await this.audit.record(edit.transaction(), by, {
        ...change,
        subjects: boxes.map(({ id }) => id),
        sites: boxes.map(({ site }) => site),
        before,
      });
      return boxes;
    });
  }

  private async put(by: Principal, change: Change, make: () => Box): Promise<Box> {
    const [box] = await this.putAll(by, change, () => [make()]);
    return box as Box;
  }

  private allSeenBy(by: Principal, ids: string[]): Box[] {
    return [...new Set(ids)].map((id) => this.seenBy(by, id));
  }

  private patched(by: Principal, box: Box, patch: BoxPatch, query?: PatchQuery): Box {
    const { site, game, options, opponent: opponentId } = patch;
    if (site !== undefined) checkSite(by, site);
    if ([game, options, opponentId].some((field) => field !== undefined)) checkPlaysWithin(this.registry, by, box);
    const opponent = opponentId && this.registry.get(opponentId);
    if (opponentId && by.sites && !(opponent && coversSite(by, opponent.site))) throw noSuchOpponent(opponentId);
    if (opponent) checkPlaysWithin(this.registry, by, opponent);
    return patched(box, patch, this, query);
  }
}
