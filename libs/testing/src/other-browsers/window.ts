import type { Program } from '../programs';

export const WINDOW_SIZE = { width: 1280, height: 800 };

/** The little that every browser can be asked, whichever protocol drives it. Clicks and keys are real input. */
export interface BrowserWindow {
  goTo(url: string): Promise<void>;
  /** The expression's value must be JSON. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<void>;
  type(text: string): Promise<void>;
  /** A PNG in base64. */
  screenshot(): Promise<string>;
  close(): Promise<void>;
}

export interface OtherBrowser {
  name: string;
  needs: Program[];
  /** Matches its user agent. */
  agent: RegExp;
  open(): Promise<BrowserWindow>;
}
