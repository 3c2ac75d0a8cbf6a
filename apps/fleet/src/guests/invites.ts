// An invite is signed and not stored, so it outlives a restart, and dies with its box's token.
import { problem } from '@arcade/protocol/http/problem';
import { type Box, isSameSecret, randomToken, type Registry, type Secrets } from '@arcade/service';
import { dateAt } from '../clock';
import { Refusal } from '@arcade/service/http/refusal';

const INVITE_MS = 24 * 3_600_000;
const SIGNATURE_LENGTH = 16;

const encodeTime = (ms: number): string => Math.floor(ms / 1000).toString(36);
const decodeTime = (text: string): number => parseInt(text, 36) * 1000;

/**
 * An invite is `<box>_<expiry>_<signature>`, and short, to make a coarse QR code. No box id has an underscore.
 * Its expiry is `<date>-<run>-<time>`. The run of fleet that made it goes by that time of its monotonic clock;
 * a later run has only the date.
 */
export class Invites {
  private readonly run = randomToken(2);

  constructor(
    private readonly registry: Pick<Registry, 'get'>,
    private readonly secrets: Secrets,
  ) {}

  make(host: Box, now: number): { invite: string; expiresAt: string } {
    const time = now + INVITE_MS;
    const date = dateAt(time);
    const expiry = [encodeTime(date), this.run, encodeTime(time)].join('-');
    return { invite: this.signed(host, expiry), expiresAt: new Date(date).toISOString() };
  }

  /** The box that made an invite. */
  hostOf(invite: string, now: number): Box {
    const [id = '', expiry = ''] = invite.split('_');
    const host = this.registry.get(id);
    if (!host || !isSameSecret(invite, this.signed(host, expiry)))
      throw new Refusal(
        404,
        'That invite is not known, or its box has gone. Ask for a new link.',
        problem('invite.unknown'),
      );
    const [date = '', run, time = ''] = expiry.split('-');
    const leftMs = run === this.run ? decodeTime(time) - now : decodeTime(date) - dateAt(now);
    if (leftMs <= 0) throw new Refusal(410, 'That invite has expired. Ask for a new link.', problem('invite.expired'));
    return host;
  }

  private signed({ id, nonce }: Box, expiry: string): string {
    return [id, expiry, this.secrets.sign('invite', id, nonce, expiry).slice(0, SIGNATURE_LENGTH)].join('_');
  }
}
