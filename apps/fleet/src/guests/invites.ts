// An invite is signed and not stored, so it outlives a restart, and dies with its box's token.
import { type Box, isSameSecret, type Registry, type Secrets } from '@arcade/service';
import { Refusal } from '../refusal';

const SIGNATURE_LENGTH = 16;

/** Short, to make a coarse QR code. No box id has an underscore. */
export function signInvite({ id, nonce }: Box, expiresAt: number, secrets: Secrets): string {
  const expiry = Math.floor(expiresAt / 1000).toString(36);
  return [id, expiry, secrets.sign('invite', id, nonce, expiry).slice(0, SIGNATURE_LENGTH)].join('_');
}

/** The box that made an invite. */
export function hostOfInvite(invite: string, now: number, registry: Pick<Registry, 'get'>, secrets: Secrets): Box {
  const [id = '', expiry = ''] = invite.split('_');
  const host = registry.get(id);
  const expiresAt = parseInt(expiry, 36) * 1000;
  if (!host || !isSameSecret(invite, signInvite(host, expiresAt, secrets)))
    throw new Refusal(404, 'That invite is not known, or its box has gone. Ask for a new link.');
  if (expiresAt <= now) throw new Refusal(410, 'That invite has expired. Ask for a new link.');
  return host;
}
