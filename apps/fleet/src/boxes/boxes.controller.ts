import {
  type BoxIds,
  boxIdsSchema,
  type BoxInfo,
  boxInfoSchema,
  type BoxPatch,
  boxPatchSchema,
  type BoxQuery,
  boxQuerySchema,
  type BoxWithToken,
  boxWithTokenSchema,
  type BulkPatch,
  bulkPatchSchema,
  type Imported,
  importedSchema,
  type NewBox,
  newBoxSchema,
  type PatchQuery,
  patchQuerySchema,
  type Rejected,
  rejectedSchema,
  type Replacement,
  replacementSchema,
  type WatchKey,
  watchKeySchema,
} from '@arcade/protocol/http/boxes';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, By, Secrets } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Rejections } from '../presence/rejections';
import { Boxes } from './boxes';
import { Replacing } from './replacing';
import { BoxViews } from './views';

@Controller('api/boxes')
export class BoxesController {
  constructor(
    private readonly boxes: Boxes,
    private readonly views: BoxViews,
    private readonly replacing: Replacing,
    private readonly rejections: Rejections,
    private readonly secrets: Secrets,
  ) {}

  @Get()
  @Allow('viewer')
  @ApiOperation({ summary: 'List the boxes' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema.array() })
  list(@By() by: Principal, @Query({ schema: boxQuerySchema }) query: BoxQuery): BoxInfo[] {
    return this.views.list(by, query);
  }

  @Post()
  @Allow('host')
  @ApiOperation({ summary: 'Register a box' })
  @ApiResponse({ status: 201, standardSchema: boxWithTokenSchema })
  async add(@By() by: Principal, @Body({ schema: newBoxSchema }) box: NewBox): Promise<BoxWithToken> {
    return this.views.withToken(by, await this.boxes.add(by, box));
  }

  @Patch()
  @Allow('host')
  @ApiOperation({ summary: 'Change several boxes alike; all or none' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema.array() })
  async patchAll(
    @By() by: Principal,
    @Body({ schema: bulkPatchSchema }) change: BulkPatch,
    @Query({ schema: patchQuerySchema }) query: PatchQuery,
  ): Promise<BoxInfo[]> {
    return (await this.boxes.patchAll(by, change, query)).map((box) => this.views.of(by, box));
  }

  @Post('tokens')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give several boxes new tokens; all or none' })
  @ApiResponse({ status: 200, standardSchema: importedSchema })
  async renewTokens(@By() by: Principal, @Body({ schema: boxIdsSchema }) { ids }: BoxIds): Promise<Imported> {
    return this.views.logins(await this.boxes.renewTokens(by, ids));
  }

  @Get(':id')
  @Allow('viewer')
  @ApiOperation({ summary: 'Get a box' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  get(@By() by: Principal, @Param('id') id: string): BoxInfo {
    return this.views.of(by, this.boxes.seenBy(by, id));
  }

  @Patch(':id')
  @Allow('host')
  @ApiOperation({ summary: 'Change a box, at once' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  async patch(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: boxPatchSchema }) patch: BoxPatch,
    @Query({ schema: patchQuerySchema }) query: PatchQuery,
  ): Promise<BoxInfo> {
    return this.views.of(by, await this.boxes.patch(by, id, patch, query));
  }

  @Delete(':id')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'Disconnect and delete a box; its scores stay' })
  remove(@By() by: Principal, @Param('id') id: string): Promise<void> {
    return this.boxes.remove(by, id);
  }

  @Post(':id/token')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a box a new token; the old one stops working' })
  @ApiResponse({ status: 200, standardSchema: boxWithTokenSchema })
  async renewToken(@By() by: Principal, @Param('id') id: string): Promise<BoxWithToken> {
    return this.views.withToken(by, await this.boxes.renewToken(by, id));
  }

  @Post(':id/replace')
  @Allow('host')
  @HttpCode(200)
  @ApiOperation({ summary: 'Delete a dead box, and give its name, settings, scores and alerts to a spare' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  async replace(
    @By() by: Principal,
    @Param('id') id: string,
    @Body({ schema: replacementSchema }) { spare }: Replacement,
  ): Promise<BoxInfo> {
    return this.views.of(by, await this.replacing.replace(by, id, spare));
  }

  @Get(':id/rejections')
  @Allow('viewer')
  @ApiOperation({ summary: "List a box's latest rejected messages, the newest first" })
  @ApiResponse({ status: 200, standardSchema: rejectedSchema.array() })
  listRejections(@By() by: Principal, @Param('id') id: string): Rejected[] {
    return this.rejections.of(this.boxes.seenBy(by, id).id);
  }

  @Get(':id/watch-key')
  @Allow('host')
  @ApiOperation({ summary: "Get the key of a box's spectator link" })
  @ApiResponse({ status: 200, standardSchema: watchKeySchema })
  watchKey(@By() by: Principal, @Param('id') id: string): WatchKey {
    return { watchKey: this.secrets.watchKeyOf(this.boxes.seenBy(by, id)) };
  }
}
