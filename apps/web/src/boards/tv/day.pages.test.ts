// A TV left on, with its clock sped up. ARCADE_TV_SLIDES=7200 makes it a whole day's worth, and prints the figures.
import { play } from '@arcade/engine/testing';
import { pong, simon, snake } from '@arcade/rules';
import { resultOf } from '@arcade/scoreboard/testing/results';
import { CHROMIUM, describeWith, eventually } from '@arcade/testing';
import { launchBrowser } from '@arcade/testing/browser';
import { patiently } from '../../testing/visitor';
import { withEvent } from '../../testing/event';

const SLIDES = Number(process.env.ARCADE_TV_SLIDES ?? 60);
const SLIDES_PER_SCORE = 4;
/** Slides differ by hundreds of nodes, and either measure may catch any of them. */
const NODES_OF_A_SLIDE = 500;
const LIMIT_MS = 300_000 + SLIDES * 1000;

const simonBox = play(simon).wait(1000).tap('blue');
const wrongColour = simonBox.shown[0] === 'blue' ? 'yellow' : 'blue';
const MATCHES = [
  ['2', simonBox.wait(2000).tap(wrongColour)],
  ['classic', play(snake).wait(450).tap('up').wait(10_000)],
  ['match', play(pong).wait(5000).tap('up').wait(70_000)],
].map(([variant, box]) => ({ variant, recording: box.match.recording() }));

/** Each game's three boards, rules and replay; the list of boards, the codes and the invitation; and one record's boards. */
const QUERIES_OF_A_ROUND = MATCHES.length * 5 + 3 + 3;

/** Each beats the last of its game, so the leaders and their replays keep changing. */
function nthResult(n) {
  const { variant, recording } = MATCHES[n % MATCHES.length];
  return { ...resultOf({ game: recording.game, variant, score: n + 1, box: `stand-${n % 9}` }), recording };
}

/** Runs in the page before its own code. */
function speedUpAndCount() {
  const SPEED = 200;
  // The limits on a silent feed and a stalled request wait for the server, which is no quicker than before.
  const sooner = (ms = 0) => (ms >= 20_000 && ms <= 25_000 ? ms : ms / SPEED);
  const { setTimeout, setInterval, requestAnimationFrame } = window;
  Object.assign(window, {
    setTimeout: (run, ms) => setTimeout(run, sooner(ms)),
    setInterval: (run, ms) => setInterval(run, sooner(ms)),
    requestAnimationFrame: (draw) => requestAnimationFrame((now) => draw(now * SPEED)),
  });

  const kinds = { slides: '.tv-ranks', replays: '.box', celebrations: '.tv-triumph', codes: 'footer code' };
  window.shown = { slides: 0, replays: 0, celebrations: 0, codes: 0 };
  const counted = new WeakSet();
  new MutationObserver(() => {
    for (const [kind, selector] of Object.entries(kinds)) {
      for (const element of document.querySelectorAll(selector)) {
        if (!counted.has(element)) window.shown[kind]++;
        counted.add(element);
      }
    }
  }).observe(document, { childList: true, subtree: true });
}

/** Runs in the page, which has no handle on its cache but the props of the provider. */
function cachedQueries() {
  const root = Object.entries(document.getElementById('root')).find(([key]) => key.startsWith('__reactContainer'))[1];
  let fiber = root.stateNode.current;
  while (!fiber.memoizedProps?.client) fiber = fiber.child;
  return fiber.memoizedProps.client.getQueryCache().getAll().length;
}

describeWith([CHROMIUM], 'a TV that is left on', () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  const story = async ({ arcade, visit, store, waitingCodes }) => {
    const { page } = await visit('about:blank', { viewport: { width: 640, height: 360 } });
    await page.addInitScript(speedUpAndCount);
    await page.goto(`${arcade.url}/tv`);
    const devtools = await page.context().newCDPSession(page);
    const shown = () => page.evaluate(() => window.shown);
    const slidesPass = (count) => patiently(async () => (await shown()).slides >= count);
    let scores = 0;

    const claimAllBut = async (left) => {
      for (const { code } of (await waitingCodes()).reverse().slice(left)) {
        await arcade.call('POST', '/api/claims', { code, player: `Player ${code.charCodeAt(0)}-${scores}` });
      }
    };
    async function runUntil(slides) {
      for (let now = 0; now < slides; now = (await shown()).slides) {
        do await store(nthResult(scores++));
        while (scores * SLIDES_PER_SCORE < now);
        await claimAllBut(scores % 16);
        await slidesPass(now + SLIDES_PER_SCORE);
      }
      await claimAllBut(0);
      await page.getByText('Can you beat it?').waitFor();
    }
    /** The least of several looks, since one slide is larger than another. */
    async function measure() {
      const looks = [];
      for (let look = 0; look < 5; look++) {
        await slidesPass((await shown()).slides + 2);
        await devtools.send('HeapProfiler.collectGarbage');
        const [{ usedSize }, { nodes, jsEventListeners }] = await Promise.all([
          devtools.send('Runtime.getHeapUsage'),
          devtools.send('Memory.getDOMCounters'),
        ]);
        const queries = await page.evaluate(cachedQueries);
        looks.push({ heapKb: Math.round(usedSize / 1000), nodes, listeners: jsEventListeners, queries });
      }
      const least = Object.keys(looks[0]).map((name) => [name, Math.min(...looks.map((look) => look[name]))]);
      const figures = Object.fromEntries(least);
      if (process.env.ARCADE_TV_SLIDES) {
        process.stderr.write(`${JSON.stringify({ scores, ...(await shown()), ...figures })}\n`);
      }
      return figures;
    }

    // Until every board is full, the page has reason to grow.
    while (scores < 7 * MATCHES.length) await store(nthResult(scores++));
    await runUntil(SLIDES / 6);
    const before = await measure();
    const start = (await shown()).slides;
    for (let done = 1200; done < SLIDES; done += 1200) await runUntil(start + done).then(measure);
    await runUntil(start + SLIDES);

    await eventually(async () => {
      const after = await measure();
      // The heap also holds the code that the browser has compiled meanwhile.
      expect(after.heapKb).toBeLessThan(before.heapKb + 2000);
      expect(after.nodes).toBeLessThan(before.nodes + NODES_OF_A_SLIDE);
      expect(after.listeners).toBeLessThan(before.listeners + 20);
      // A slow page forgets some answers before their slide comes round again, so `before` is no measure for these.
      expect(after.queries).toBeLessThanOrEqual(QUERIES_OF_A_ROUND);
    }, 60_000);
    expect(Object.values(await shown())).not.toContain(0);
  };
  test('does not grow through slides, replays, records and codes', () => withEvent(browser, story), LIMIT_MS);
});
