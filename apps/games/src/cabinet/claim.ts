import type { Frame, Screen } from '@arcade/engine';
import { encode } from 'uqr';
import { DEAF_MS, type Interlude } from './interlude';
import { notice } from './notices';

const SHOW_MS = 20_000;
const SIDE = 64;
/** A camera needs two pixels a module, and some light around them. */
const MODULE_PX = 2;
const MAX_MODULES = 29;

function claimFrame(code: string, title: string, publicUrl: string | undefined): Frame {
  const text = notice([title, `Code ${code}`]);
  const qr = publicUrl && encode(`${publicUrl.replace(/\/$/, '')}/claim/${code}`, { ecc: 'L', border: 0 });
  if (!qr || qr.size > MAX_MODULES) return text;

  const margin = (SIDE - qr.size * MODULE_PX) >> 1;
  const oled = (screen: Screen): void => {
    screen.fill(0, 0, SIDE, SIDE);
    qr.data.forEach((row, y) =>
      row.forEach((dark, x) =>
        screen.fill(margin + x * MODULE_PX, margin + y * MODULE_PX, MODULE_PX, MODULE_PX, !dark),
      ),
    );
    [...title.split(' '), code].forEach((word, row, all) =>
      screen.text(word, SIDE + 10, row === all.length - 1 ? 50 : 6 + row * 11),
    );
  };
  return { ...text, oled };
}

/** The code with which a phone names the score just made, until a press or for 20 s. An OLED shows it as a QR code too. */
export function claim(code: string, title: string, publicUrl: string | undefined, since: number): Interlude {
  let dismissed = false;
  return {
    wakeAt: since + SHOW_MS,
    frame: claimFrame(code, title, publicUrl),
    button: (_name, down, now) => (dismissed ||= down && now >= since + DEAF_MS),
    tick: (now) => !dismissed && now < since + SHOW_MS,
  };
}
