import type { Step } from '@arcade/protocol';
import { eventually, until } from '@arcade/testing';
import type { Locator, Page } from 'playwright-core';

/** Many pages share a few cores here. The limit only ends a wait that would hang. */
const PATIENCE_MS = 120_000;

export const patiently: typeof until = (look) => until(look, PATIENCE_MS);

/** What the page has flashed and sounded, and the gamepad that it sees. */
interface Senses {
  flashes: string[];
  tones: number[];
  padsDown: number[];
}
declare const senses: Senses;

/** Runs in the page before its own code. It notes every flash that is drawn, so that a slow test misses none. */
function installSenses(): void {
  const noted: Senses = { flashes: [], tones: [], padsDown: [] };
  Object.assign(window, { senses: noted });

  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const { led, lit } = (target as HTMLElement).dataset;
      if (led && lit === 'true') noted.flashes.push(led);
    }
  }).observe(document, { subtree: true, attributeFilter: ['data-lit'] });

  const setValue = Reflect.get(AudioParam.prototype, 'setValueAtTime');
  AudioParam.prototype.setValueAtTime = function (hertz, time) {
    noted.tones.push(hertz);
    return setValue.call(this, hertz, time);
  };

  navigator.getGamepads = () => {
    const buttons = noted.padsDown.reduce<{ pressed: boolean }[]>(
      (all, pad) => Object.assign(all, { [pad]: { pressed: true } }),
      [],
    );
    return buttons.length > 0 ? [{ buttons, axes: [] } as unknown as Gamepad] : [];
  };
}

/** Someone at a browser. */
export class Visitor {
  /** The LED masks of the last show that the box was sent. A page that stalls for the length of a show draws none of it. */
  lastShow: number[] = [];

  private constructor(
    readonly page: Page,
    readonly errors: Error[],
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.errors.push(error));
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        const steps = /\{"on":\d+,"steps":(\[\[.*?\]\])/.exec(payload.toString())?.[1];
        if (steps) this.lastShow = (JSON.parse(steps) as Step[]).map(([mask]) => mask);
      }),
    );
  }

  static async at(page: Page, url: string, errors: Error[] = []): Promise<Visitor> {
    const visitor = new Visitor(page, errors);
    await page.addInitScript(installSenses);
    await page.goto(url);
    return visitor;
  }

  /** Another tab of the same browser. Its errors count as this one's. */
  async openTab(url: string): Promise<Visitor> {
    return Visitor.at(await this.page.context().newPage(), url, this.errors);
  }

  /** A browser without a window never hides a tab, so this only says that it has. */
  setHidden(isHidden: boolean): Promise<void> {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, isHidden);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  sees(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).first().waitFor();
  }

  /** Waits for the LCD's text, as a screen reader gets it. */
  reads(...lines: string[]): Promise<void> {
    // Polling with `getByRole` would work out the role and name of every element each time.
    const display = this.page.locator('.lcd [role=status]');
    return eventually(async () => expect(await display.textContent()).toBe(lines.join('\n')), PATIENCE_MS);
  }

  isConnected(): Promise<void> {
    return this.page.locator('.box:not(.off)').waitFor();
  }

  /** The LEDs that have come on since this was last asked. */
  flashes(): Promise<string[]> {
    return this.page.evaluate(() => senses.flashes.splice(0));
  }

  tones(): Promise<number[]> {
    return this.page.evaluate(() => senses.tones);
  }

  /** Which rows of one column of the OLED are lit. */
  oledColumn(x: number): Promise<number[]> {
    return this.page.locator('canvas').evaluate((canvas: HTMLCanvasElement, column) => {
      const pixels = canvas.getContext('2d')?.getImageData(column, 0, 1, canvas.height).data;
      return Array.from({ length: canvas.height }, (_, y) => y).filter((y) => pixels?.[y * 4 + 3]);
    }, x);
  }

  /** Plugs in a gamepad, and presses one of its buttons until the box's button goes down. */
  async tapPad(pad: number, button: string): Promise<void> {
    for (const padsDown of [[pad], []]) {
      await this.page.evaluate((down) => {
        senses.padsDown = down;
        dispatchEvent(new Event('gamepadconnected'));
      }, padsDown);
      await patiently(
        async () => (await this.button(button).getAttribute('data-held')) === String(padsDown.length > 0),
      );
    }
  }
}
