import { Readable } from 'node:stream';
import { BODY_LIMITS } from '@arcade/protocol/http/body-limits';
import { Deployment, Health, Log, Secrets, Settings, variableOf } from '@arcade/service';
import type { FastifyHttpProxyOptions } from '@fastify/http-proxy';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { gatewaySettings } from '../settings';
import { mergeDocuments } from './merge-documents';
import { Upstream } from './upstream';

const PREFIX = '/api';
const CONNECT_WITHIN_MS = 2000;
const ANSWER_WITHIN_MS = 30_000;
const RETRY_AFTER_S = 2;

function sayAway(reply: FastifyReply, away: Upstream[]): void {
  const message = `The ${away.map(({ name }) => name).join(' or ')} service is not answering. Try again shortly.`;
  void reply.status(503).header('retry-after', RETRY_AFTER_S).send({ statusCode: 503, message });
}

/** In a lone gateway, passes each API request to the service that has its route. */
@Injectable()
export class ApiProxy implements OnModuleInit {
  private readonly upstreams: Upstream[] = [];

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly deployment: Deployment,
    settings: Settings,
    secrets: Secrets,
    health: Health,
    log: Log,
  ) {
    const urls = settings.read(gatewaySettings);
    for (const name of deployment.allInOne ? [] : (['scoreboard', 'fleet', 'telemetry', 'contests'] as const)) {
      const url = urls[`${name}Url`];
      if (url) this.upstreams.push(new Upstream(name, url, secrets.gatewayToken));
      else if (name !== 'contests')
        log.warn(`${variableOf(`${name}Url`)} is not set, so the ${name} service's routes are not served.`);
    }
    // Play goes on without any of them.
    for (const upstream of this.upstreams) health.add(upstream.name, () => upstream.isHealthy(), { vital: false });
  }

  async onModuleInit(): Promise<void> {
    if (this.deployment.allInOne) return;
    const { default: httpProxy } = await import('@fastify/http-proxy');
    const fastify = this.http.httpAdapter.getInstance<FastifyInstance>();

    fastify.addHook('preSerialization', async (request, reply, payload) => {
      if (request.routeOptions.url !== '/api/openapi.json' || reply.statusCode !== 200) return payload;
      await this.refresh();
      const documents = this.upstreams.flatMap(({ document }) => document ?? []);
      return mergeDocuments(payload as OpenAPIObject, documents);
    });
    await fastify.register(async (scope) => {
      // A body is passed on whole and unparsed, so that a sender who stalls holds no connection to a service.
      scope.removeAllContentTypeParsers();
      scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, Readable.from(body)));
      const options: FastifyHttpProxyOptions = {
        upstream: '',
        prefix: PREFIX,
        rewritePrefix: PREFIX,
        proxyPayloads: false,
        undici: { connect: { timeout: CONNECT_WITHIN_MS }, headersTimeout: ANSWER_WITHIN_MS },
        replyOptions: { getUpstream: () => '' },
        handler: (request, reply, path) => this.forward(request, reply, path),
      };
      await scope.register(httpProxy, options);
      // Fastify limits bodies by route, so each that has a limit of its own is a route here too.
      for (const { method, url } of BODY_LIMITS) {
        await scope.register(httpProxy, { ...options, httpMethods: [method], routes: [url.slice(PREFIX.length)] });
      }
    });
  }

  private async refresh(): Promise<void> {
    await Promise.all(this.upstreams.map((upstream) => upstream.refresh()));
  }

  private async forward(request: FastifyRequest, reply: FastifyReply, path: string): Promise<unknown> {
    const findOwner = (): Upstream | undefined => this.upstreams.find((each) => each.owns(request.method, path));
    // A service may have started, or been upgraded, since it was last asked.
    if (!findOwner()) await this.refresh();
    const owner = findOwner();
    // A deployment may have chosen not to start the contests service.
    const unheard = this.upstreams.filter(
      ({ name, document }) => !document && (name !== 'contests' || path.startsWith('/api/contests')),
    );

    if (owner && !(await owner.isThere())) {
      sayAway(reply, [owner]);
    } else if (owner) {
      void reply.from(path, {
        getUpstream: () => owner.url,
        // This server has already answered an `expect`, which curl sends with a large file.
        rewriteRequestHeaders: (_request, { expect, ...headers }) => ({
          ...headers,
          'x-forwarded-for': request.ip,
          'x-forwarded-host': request.host,
          'x-forwarded-proto': request.protocol,
        }),
        retryDelay: () => null,
        onError: () => {
          owner.doubt();
          sayAway(reply, [owner]);
        },
      });
    } else if (unheard.length > 0) {
      sayAway(reply, unheard);
    } else {
      void reply.status(404).send({ statusCode: 404, message: `Cannot ${request.method} ${path}` });
    }
    return reply;
  }
}
