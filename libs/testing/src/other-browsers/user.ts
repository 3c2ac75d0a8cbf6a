import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as TestingLibrary from '@testing-library/dom';
import { eventually } from '../until';
import { type Probe, startProbe } from './probe';
import type { BrowserWindow, OtherBrowser } from './window';

declare const TestingLibraryDom: typeof TestingLibrary;
declare const flashes: string[];

/** The limit only ends a wait that would hang. */
const PATIENCE_MS = 60_000;

type Text = string | RegExp;

const sourceOf = (value: unknown): string => (value instanceof RegExp ? String(value) : JSON.stringify(value));

/** Someone at a browser, who finds things by their role and name. */
export class User {
  private constructor(
    private readonly browser: OtherBrowser,
    private readonly window: BrowserWindow,
    private readonly probe: Probe,
  ) {}

  static async at(browser: OtherBrowser, arcadeUrl: string): Promise<User> {
    const probe = await startProbe(arcadeUrl);
    try {
      return new User(browser, await browser.open(), probe);
    } catch (error) {
      await probe.close();
      throw error;
    }
  }

  /** What has gone wrong on any page since this was last asked. */
  errors(): string[] {
    return this.probe.errors.splice(0);
  }

  visits(path: string): Promise<void> {
    return this.window.goTo(this.probe.url + path);
  }

  /** Runs a function in the page. It can use nothing from around it. */
  evaluate<Args extends unknown[], Value>(run: (...args: Args) => Value, ...args: Args): Promise<Value> {
    return this.window.evaluate(`(${run.toString()})(${args.map(sourceOf).join()})`) as Promise<Value>;
  }

  /** Waits for a text on the page, or in the part of it that has this label. Returns the match. */
  sees(text: Text, label?: string): Promise<string> {
    const read = (within?: string): string =>
      (within ? TestingLibraryDom.within(document.body).queryAllByLabelText(within) : [document.body])
        .map((part) => part.textContent)
        .join('\n');
    return eventually(async () => {
      const shown = await this.evaluate(read, label);
      const found = typeof text === 'string' ? shown.includes(text) && text : text.exec(shown)?.[0];
      if (!found)
        throw new Error(`Still waiting for ${sourceOf(text)} in ${sourceOf(shown)}. ${this.probe.errors.join('\n')}`);
      return found;
    }, PATIENCE_MS);
  }

  /** Waits until the element is there and nothing covers it, and clicks its middle. */
  async clicks(role: string, name: Text): Promise<void> {
    const aim = (role: string, name: Text): [number, number] => {
      // Firefox runs this in a realm of its own, whose RegExp is not the page's.
      const wanted = typeof name === 'string' ? name : new window.RegExp(name.source, name.flags);
      const [element] = TestingLibraryDom.within(document.body).queryAllByRole(role, { name: wanted });
      if (!element) throw new Error(`There is no ${role} "${name}" in "${document.body.textContent}"`);
      element.scrollIntoView({ block: 'nearest' });
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
      if (!element.contains(document.elementFromPoint(x, y))) throw new Error(`The ${role} "${name}" is covered`);
      return [x, y];
    };
    await this.window.click(...(await eventually(() => this.evaluate(aim, role, name), PATIENCE_MS)));
  }

  types(text: string): Promise<void> {
    return this.window.type(text);
  }

  /** Types over whatever the field holds. */
  async fills(name: Text, text: string): Promise<void> {
    await this.clicks('textbox', name);
    await this.evaluate(() => (document.activeElement as HTMLInputElement).select());
    await this.types(text);
  }

  /** The LEDs that have come on since this was last asked. */
  flashes(): Promise<string[]> {
    return this.evaluate(() => flashes.splice(0));
  }

  /** With ARCADE_SCREENSHOTS set to a folder, leaves a picture there. */
  async takesPicture(name: string): Promise<void> {
    const folder = process.env.ARCADE_SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}-${this.browser.name}.png`), await this.window.screenshot(), 'base64');
  }

  async leaves(): Promise<void> {
    await this.window.close();
    await this.probe.close();
  }
}
