import { packageFile } from '@arcade/service';
import fastifyStatic from '@fastify/static';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const NOT_A_PAGE = /^(api|internal|live|mqtt|health)(\/|$)/;
/** The paths of the app's own routes. Monitors and link previews get these without asking for HTML. */
const PAGE = /^(|tv|ops|play(\/[^/]+)?|(join|watch|replay)\/[^/]+|(boards|claim|console)(\/.*)?)\/?$/i;
/** No page has a dot in its path, so a missing file is a 404 and never the app's HTML. */
const FILE = /\.[^./]*$/;
/** Signage and school sites may put these in a frame. */
const EMBEDDABLE = /^(tv|boards|watch|replay)(\/|$)/;

const CONTENT_POLICY = [
  "default-src 'self'",
  // The box parts style themselves, and the MQTT client keeps time in a worker that it makes from a blob.
  "style-src 'self' 'unsafe-inline'",
  "worker-src 'self' blob:",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
].join('; ');

/** Serves the web app. It routes by itself, and tells a browser that has strayed that there is no such page. */
@Injectable()
export class Pages implements OnModuleInit {
  constructor(private readonly http: HttpAdapterHost) {}

  async onModuleInit(): Promise<void> {
    const fastify = this.http.httpAdapter.getInstance<FastifyInstance>();
    fastify.addHook('onRequest', (_request, reply, done) => {
      void reply.headers({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' });
      done();
    });
    await fastify.register(fastifyStatic, { root: packageFile('dist/web'), serve: false, dotfiles: 'ignore' });
    // A class behind one address loads the pages all at once.
    fastify.get('/*', { config: { rateLimit: false } }, servePage);
  }
}

function servePage(request: FastifyRequest<{ Params: { '*': string } }>, reply: FastifyReply): void {
  const path = request.params['*'];
  if (NOT_A_PAGE.test(path)) return reply.callNotFound();
  if (!FILE.test(path) && !PAGE.test(path)) {
    void reply.header('vary', 'accept');
    if (!request.headers.accept?.includes('text/html')) return reply.callNotFound();
  }
  // The build names each file under assets/ by its content, so it can never change.
  const caching = path.startsWith('assets/') ? { maxAge: '1y', immutable: true } : { maxAge: 0 };
  const policy = EMBEDDABLE.test(path) ? CONTENT_POLICY : `${CONTENT_POLICY}; frame-ancestors 'self'`;
  void reply.header('content-security-policy', policy).sendFile(FILE.test(path) ? path : 'index.html', caching);
}
