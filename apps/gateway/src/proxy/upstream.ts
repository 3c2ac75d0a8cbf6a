import type { OpenAPIObject } from '@nestjs/swagger';

const ANSWER_WITHIN_MS = 1500;
/** Requests for routes that nobody has must not each cost the services a request. */
const ASK_AGAIN_MS = 250;

/** A service behind the gateway. Its own OpenAPI document says which routes it has. */
export class Upstream {
  /** The last that it gave, which outlives an outage. */
  document: OpenAPIObject | undefined;
  private routes: { path: RegExp; methods: string[] }[] = [];
  private asking: Promise<boolean> | undefined;
  private isInDoubt = false;

  constructor(
    readonly name: string,
    readonly url: string,
    private readonly gatewayToken: string,
  ) {}

  /** Only routes under /api/ count: the rest of a service is not for visitors. */
  owns(method: string, path: string): boolean {
    const wanted = method === 'HEAD' ? 'get' : method.toLowerCase();
    return this.routes.some((route) => route.methods.includes(wanted) && route.path.test(path));
  }

  doubt(): void {
    this.isInDoubt = true;
  }

  /** After a failure one question stands for all who wait, since look-ups of a dead host's name would queue up. */
  async isThere(): Promise<boolean> {
    return !this.isInDoubt || this.refresh();
  }

  /** Reads the document again, and says whether the service answered. */
  refresh(): Promise<boolean> {
    return (this.asking ??= this.readDocument()
      .then(() => true)
      .catch(() => false)
      .finally(() => setTimeout(() => (this.asking = undefined), ASK_AGAIN_MS).unref()));
  }

  async isHealthy(): Promise<boolean> {
    const response = await this.get('/health');
    await response.arrayBuffer();
    return response.ok;
  }

  private async readDocument(): Promise<void> {
    const document = (await (await this.get('/api/openapi.json')).json()) as OpenAPIObject;
    const paths = Object.entries(document.paths).filter(([path]) => path.startsWith('/api/'));
    this.routes = paths.map(([template, item]) => ({ path: patternOf(template), methods: Object.keys(item) }));
    this.isInDoubt = false;
    this.document = { ...document, paths: Object.fromEntries(paths) };
  }

  private get(path: string): Promise<Response> {
    return fetch(new URL(path, this.url), {
      headers: { authorization: `Bearer ${this.gatewayToken}` },
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
  }
}

function patternOf(template: string): RegExp {
  const literals = template.split(/\{[^}]*\}/).map((text) => text.replace(/[^\w/]/g, '\\$&'));
  return new RegExp(`^${literals.join('[^/]*')}$`);
}
