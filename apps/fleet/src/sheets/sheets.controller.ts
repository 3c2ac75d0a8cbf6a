import type { Readable } from 'node:stream';
import {
  type BoxQuery,
  boxQuerySchema,
  type Imported,
  importedSchema,
  IMPORT_TOO_LARGE,
  MAX_IMPORT_BYTES,
} from '@arcade/protocol/http/boxes';
import { OperatorOnly } from '@arcade/service';
import { Controller, Get, Header, type OnModuleInit, Post, Query, Req } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiBody, ApiConsumes, ApiOperation, ApiProduces, ApiResponse } from '@nestjs/swagger';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Boxes } from '../boxes/boxes';
import { BoxViews } from '../boxes/views';
import { Refusal } from '../refusal';
import { importRows } from './import';
import { readSheet } from './read';
import { writeSheet } from './write';

const SHEET_TYPES = ['text/csv', 'text/tab-separated-values'];

@Controller('api')
@OperatorOnly()
export class SheetsController implements OnModuleInit {
  constructor(
    private readonly boxes: Boxes,
    private readonly views: BoxViews,
    private readonly http: HttpAdapterHost,
  ) {}

  /** The body is left unread, so that only the operator can make the server hold 5 MB. */
  onModuleInit(): void {
    const fastify = this.http.httpAdapter.getInstance<FastifyInstance>();
    fastify.addContentTypeParser(SHEET_TYPES, (_request, _payload, done) => done(null));
  }

  @Post('boxes/import')
  @ApiOperation({ summary: 'Register the boxes of a CSV file with id and optionally name, site and game; all or none' })
  @ApiConsumes(...SHEET_TYPES)
  @ApiBody({ schema: { type: 'string' } })
  @ApiResponse({ status: 201, standardSchema: importedSchema })
  async import(@Req() request: FastifyRequest): Promise<Imported> {
    if (request.body !== undefined)
      throw new Refusal(415, 'Send the file itself as the body, with "Content-Type: text/csv".');
    const rows = readSheet(await bytesOf(request.raw, Number(request.headers['content-length'])));
    const added = (await importRows(rows, this.boxes)).map((box) => this.views.withToken(box));
    return { boxes: added.map(({ id, name, site, game, token }) => ({ id, name, site, game, token })) };
  }

  @Get('boxes.csv')
  @Header('content-type', 'text/csv; charset=utf-8')
  @Header('content-disposition', 'attachment; filename="boxes.csv"')
  @ApiOperation({ summary: 'Export the boxes, without their tokens' })
  @ApiProduces('text/csv')
  export(@Query({ schema: boxQuerySchema }) query: BoxQuery): string {
    return writeSheet(this.views.list(query));
  }
}

async function bytesOf(body: Readable, announced: number): Promise<Buffer> {
  const tooLarge = new Refusal(413, IMPORT_TOO_LARGE);
  if (announced > MAX_IMPORT_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > MAX_IMPORT_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
