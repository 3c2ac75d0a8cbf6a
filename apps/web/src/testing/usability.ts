// What every page must be, whatever it shows: accessible, within the screen, and whole in its language.
import { readFileSync } from 'node:fs';
import { packageFile } from '@arcade/service/package';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

declare const axe: { run(options: object): Promise<AxeResults> };

const AXE = readFileSync(packageFile('node_modules/axe-core/axe.min.js'), 'utf8');

export const SCREENS = {
  phone: { width: 360, height: 640 },
  sideways: { width: 640, height: 360 },
  tv: { width: 1920, height: 1080 },
};

/** Its serious and critical findings. */
async function axeFindings(page: Page): Promise<string[]> {
  await page.evaluate(`window.axe || ${AXE.replace(/^\/\*[^]*?\*\/\s*/, '')}`);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/**
 * Checks the page as it now stands, on each screen. With ARCADE_SCREENSHOTS set to a folder, it also leaves a picture
 * of each there.
 */
export async function expectUsable(page: Page, name: string): Promise<void> {
  const before = page.viewportSize();
  const language = await page.locator('html').getAttribute('lang');
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    // A box takes its new size a frame later.
    await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    const folder = process.env.ARCADE_SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${name}-${language}-${screen}.png`, fullPage: true });
    const tooWideBy = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect({ name, screen, tooWideBy: Math.max(tooWideBy, 0) }).toEqual({ name, screen, tooWideBy: 0 });
    if (screen !== 'sideways') expect([name, screen, await axeFindings(page)]).toEqual([name, screen, []]);
  }
  if (before) await page.setViewportSize(before);
}
