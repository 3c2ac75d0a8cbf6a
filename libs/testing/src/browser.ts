import { type Browser, chromium } from 'playwright-core';
import { CHROMIUM, findProgram } from './programs';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** The system's Chromium. Use it inside `describeWith([CHROMIUM], …)`. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findProgram(CHROMIUM), args: ['--disable-gpu', '--disable-quic'] });
}
