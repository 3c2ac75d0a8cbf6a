// Playwright and today's ChromeDriver need a newer Chromium, so this one is driven by the DevTools protocol itself.
import { spawnSync } from 'node:child_process';
import { packageFile } from '@arcade/service/package';
import connect from 'chrome-remote-interface';
import { freePort, Process, scratchFolder } from '../process';
import { eventually, until } from '../until';
import { type BrowserWindow, type OtherBrowser, WINDOW_SIZE } from './window';

/** Debian's own, which alone sees Debian's PyQt. */
const PYTHON = '/usr/bin/python3';
const SCRIPT = packageFile('libs/testing/src/other-browsers/chromium87.py');

async function open(): Promise<BrowserWindow> {
  const port = await freePort();
  const qt = new Process(PYTHON, [SCRIPT, String(WINDOW_SIZE.width), String(WINDOW_SIZE.height)], {
    XDG_RUNTIME_DIR: scratchFolder(),
    QT_QPA_PLATFORM: 'offscreen',
    QT_QUICK_BACKEND: 'software',
    QTWEBENGINE_REMOTE_DEBUGGING: `127.0.0.1:${port}`,
    QTWEBENGINE_CHROMIUM_FLAGS: process.getuid?.() === 0 ? '--disable-gpu --no-sandbox' : '--disable-gpu',
  });
  const client = await eventually(() => connect({ host: '127.0.0.1', port, local: true })).catch(async (cause) => {
    await qt.stop();
    throw new Error(`Qt WebEngine did not start:\n${qt.output}`, { cause });
  });
  const { Input, Page, Runtime } = client;
  await Page.enable();

  return {
    async goTo(url) {
      await Promise.all([Page.loadEventFired(), Page.navigate({ url })]);
    },
    async evaluate(expression) {
      const { result, exceptionDetails } = await Runtime.evaluate({ expression, returnByValue: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value as unknown;
    },
    async click(x, y) {
      for (const type of ['mousePressed', 'mouseReleased'] as const) {
        await Input.dispatchMouseEvent({ type, x, y, button: 'left', clickCount: 1 });
      }
    },
    async type(text) {
      const typed = qt.stdout.length + text.length;
      qt.child.stdin?.write(text);
      await until(() => qt.stdout.length >= typed);
    },
    screenshot: async () => (await Page.captureScreenshot()).data,
    async close() {
      await client.close();
      await qt.stop();
    },
  };
}

export const CHROMIUM_87: OtherBrowser = {
  name: 'Chromium 87',
  needs: [
    {
      names: [PYTHON],
      install: 'apt install python3-pyqt5.qtwebengine',
      works: () => spawnSync(PYTHON, ['-c', 'import PyQt5.QtWebEngineWidgets']).status === 0,
    },
  ],
  agent: /Chrome\/87\./,
  open,
};
