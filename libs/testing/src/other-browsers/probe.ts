// WebKit's driver can neither run a script before a page's own nor tell of its errors. So every browser visits the
// arcade through a proxy that adds one script to each page, and leaves the rest, the content policy included, alone.
import { readFileSync } from 'node:fs';
import { packageFile } from '@arcade/service/package';
import proxy from '@fastify/http-proxy';
import fastify from 'fastify';

const TESTING_LIBRARY = readFileSync(
  packageFile('node_modules/@testing-library/dom/dist/@testing-library/dom.umd.min.js'),
  'utf8',
);

/** Runs in the page. It tells of errors, and notes every LED that flashes, so that a slow test misses none. */
function watchPage(): void {
  const tell = (what: unknown): void => {
    const details = what instanceof Error ? `${what.message}\n${what.stack}` : String(what);
    navigator.sendBeacon('/probe/errors', `${location.pathname}: ${details}`);
  };
  addEventListener('error', (event) => tell(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => tell(event.reason));
  addEventListener('securitypolicyviolation', (event) =>
    tell(`${event.violatedDirective} refused ${event.blockedURI}`),
  );
  // Where React tells of an error that a boundary has caught.
  console.error = (...parts: unknown[]) => parts.forEach(tell);

  const flashes: string[] = [];
  Object.assign(window, { flashes });
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const { led, lit } = (target as HTMLElement).dataset;
      if (led && lit === 'true') flashes.push(led);
    }
  }).observe(document, { subtree: true, attributeFilter: ['data-lit'] });
}

export interface Probe {
  url: string;
  /** What has gone wrong on any page. */
  errors: string[];
  close(): Promise<void>;
}

export async function startProbe(upstream: string): Promise<Probe> {
  const errors: string[] = [];
  const server = fastify({ forceCloseConnections: true });
  server.get('/probe/script.js', (_request, reply) =>
    reply.type('text/javascript').send(`(${watchPage.toString()})();\n${TESTING_LIBRARY}`),
  );
  server.post<{ Body: string }>('/probe/errors', ({ body }) => errors.push(body));
  server.addHook('onRequest', async ({ url, headers: { accept } }, reply) => {
    if (!accept?.startsWith('text/html')) return;
    const page = await fetch(upstream + url, { headers: { accept } });
    await reply
      .type('text/html')
      .header('content-security-policy', page.headers.get('content-security-policy'))
      .send((await page.text()).replace('<title>', '<script src="/probe/script.js"></script>$&'));
  });
  await server.register(proxy, { upstream, websocket: true });
  return { url: await server.listen({ host: '127.0.0.1', port: 0 }), errors, close: () => server.close() };
}
