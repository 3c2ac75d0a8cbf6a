import { CHROMIUM, describeWith, SmallDisk, startArcade, UNSHARE } from '@arcade/testing';
import { launchBrowser } from '@arcade/testing/browser';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';

describeWith([CHROMIUM, UNSHARE], 'a full disk', () => {
  test(
    'is told on the open Ops page and in the console, until there is room again',
    async () => {
      const [disk, browser] = await Promise.all([SmallDisk.mount(20), launchBrowser()]);
      const arcade = await startArcade({ ARCADE_DATA: disk.folder }, [], disk.launcher);
      await withVisitors(browser, arcade.url, async (visit) => {
        const operator = await visit(`/ops#token=${arcade.token}`);
        const warning = operator.page.getByRole('alert').getByText('The disk that holds arcade.db is full');
        await operator.sees('Most played');
        disk.fill();
        await warning.waitFor();
        await operator.page.goto(`${arcade.url}/console/alerts`);
        await operator.page.getByRole('cell', { name: 'The server' }).first().waitFor();
        await warning.waitFor();
        const visitor = await visit('/');
        await visitor.sees('The arcade cannot save or read its data');
        disk.makeRoom();
        await visitor.reads('Simon', 'Best: 0');
        await operator.page.bringToFront();
        await warning.waitFor({ state: 'detached' });
        await operator.page.getByText('Still open').waitFor({ state: 'detached' });
      }).finally(() => Promise.all([browser.close(), arcade.stop().then(() => disk.unmount())]));
    },
    STORY_LIMIT_MS,
  );
});
