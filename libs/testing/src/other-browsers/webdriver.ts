// Playwright drives only its own builds of Firefox and WebKit. The system's are driven by WebDriver.
import { Builder } from 'selenium-webdriver';
import { freePort, Process, scratchFolder } from '../process';
import { findProgram, type Program } from '../programs';
import { eventually, until } from '../until';
import { type BrowserWindow, type OtherBrowser, WINDOW_SIZE } from './window';

const FIREFOX_PROGRAM: Program = { names: ['firefox-esr', 'firefox'], install: 'apt install firefox-esr' };
const GECKODRIVER: Program = { names: ['geckodriver'], install: 'micromamba install -c conda-forge geckodriver' };
const WEBKIT_DRIVER: Program = { names: ['WebKitWebDriver'], install: 'apt install webkit2gtk-driver' };
const XVFB: Program = { names: ['Xvfb'], install: 'apt install xvfb' };

/** @param display The X server that the browser draws on. It is stopped with the browser. */
async function open(command: string, capabilities: object, display?: Process): Promise<BrowserWindow> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = { HOME: scratchFolder(), ...(display && { DISPLAY: `:${display.stdout.trim()}` }) };
  const server = new Process(command, ['--host=127.0.0.1', `--port=${port}`], env);
  const stop = async (): Promise<void> => void (await Promise.all([server.stop(), display?.stop()]));

  const driver = await eventually(() => fetch(`${url}/status`))
    .then(() => new Builder().disableEnvironmentOverrides().usingServer(url).withCapabilities(capabilities).build())
    .catch(async (cause) => {
      await stop();
      throw new Error(`${command} did not start its browser:\n${server.output}`, { cause });
    });

  return {
    goTo: (address) => driver.get(address),
    evaluate: (expression) => driver.executeScript(`return ${expression}`),
    click: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text).perform(),
    screenshot: () => driver.takeScreenshot(),
    close: () => driver.quit().finally(stop),
  };
}

const { width, height } = WINDOW_SIZE;

export const FIREFOX: OtherBrowser = {
  name: 'Firefox',
  needs: [FIREFOX_PROGRAM, GECKODRIVER],
  agent: /Firefox\//,
  open: () =>
    open('geckodriver', {
      browserName: 'firefox',
      'moz:firefoxOptions': {
        binary: findProgram(FIREFOX_PROGRAM),
        args: ['--headless', `--width=${width}`, `--height=${height}`],
      },
    }),
};

export const WEBKIT: OtherBrowser = {
  name: 'WebKit',
  needs: [WEBKIT_DRIVER, XVFB],
  agent: /Version\/[\d.]+ Safari\//,
  async open() {
    // It takes a free display, and prints its number.
    const display = new Process('Xvfb', [
      '-displayfd',
      '1',
      '-nolisten',
      'tcp',
      '-screen',
      '0',
      `${width}x${height}x24`,
    ]);
    await until(() => display.stdout.includes('\n'));
    const options = { args: ['--automation', `--geometry=${width}x${height}`] };
    return open('WebKitWebDriver', { browserName: 'MiniBrowser', 'webkitgtk:browserOptions': options }, display);
  },
};
