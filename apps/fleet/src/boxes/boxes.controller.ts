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
import { OperatorOnly, Secrets } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Rejections } from '../presence/rejections';
import { Boxes } from './boxes';
import { Replacing } from './replacing';
import { BoxViews } from './views';

@Controller('api/boxes')
@OperatorOnly()
export class BoxesController {
  constructor(
    private readonly boxes: Boxes,
    private readonly views: BoxViews,
    private readonly replacing: Replacing,
    private readonly rejections: Rejections,
    private readonly secrets: Secrets,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the boxes' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema.array() })
  list(@Query({ schema: boxQuerySchema }) query: BoxQuery): BoxInfo[] {
    return this.views.list(query);
  }

  @Post()
  @ApiOperation({ summary: 'Register a box' })
  @ApiResponse({ status: 201, standardSchema: boxWithTokenSchema })
  async add(@Body({ schema: newBoxSchema }) box: NewBox): Promise<BoxWithToken> {
    return this.views.withToken(await this.boxes.add(box));
  }

  @Patch()
  @ApiOperation({ summary: 'Change several boxes alike; all or none' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema.array() })
  async patchAll(
    @Body({ schema: bulkPatchSchema }) change: BulkPatch,
    @Query({ schema: patchQuerySchema }) query: PatchQuery,
  ): Promise<BoxInfo[]> {
    return (await this.boxes.patchAll(change, query)).map((box) => this.views.of(box));
  }

  @Post('tokens')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give several boxes new tokens; all or none' })
  @ApiResponse({ status: 200, standardSchema: importedSchema })
  async renewTokens(@Body({ schema: boxIdsSchema }) { ids }: BoxIds): Promise<Imported> {
    return this.views.logins(await this.boxes.renewTokens(ids));
  }

  @Get(':id')
  @ApiOperation({ summary: 'Get a box' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  get(@Param('id') id: string): BoxInfo {
    return this.views.of(this.boxes.get(id));
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change a box, at once' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  async patch(
    @Param('id') id: string,
    @Body({ schema: boxPatchSchema }) patch: BoxPatch,
    @Query({ schema: patchQuerySchema }) query: PatchQuery,
  ): Promise<BoxInfo> {
    return this.views.of(await this.boxes.patch(id, patch, query));
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Disconnect and delete a box; its scores stay' })
  remove(@Param('id') id: string): Promise<void> {
    return this.boxes.remove(id);
  }

  @Post(':id/token')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a box a new token; the old one stops working' })
  @ApiResponse({ status: 200, standardSchema: boxWithTokenSchema })
  async renewToken(@Param('id') id: string): Promise<BoxWithToken> {
    return this.views.withToken(await this.boxes.renewToken(id));
  }

  @Post(':id/replace')
  @HttpCode(200)
  @ApiOperation({ summary: 'Delete a dead box, and give its name, settings, scores and alerts to a spare' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  async replace(
    @Param('id') id: string,
    @Body({ schema: replacementSchema }) { spare }: Replacement,
  ): Promise<BoxInfo> {
    return this.views.of(await this.replacing.replace(id, spare));
  }

  @Get(':id/rejections')
  @ApiOperation({ summary: "List a box's latest rejected messages, the newest first" })
  @ApiResponse({ status: 200, standardSchema: rejectedSchema.array() })
  listRejections(@Param('id') id: string): Rejected[] {
    return this.rejections.of(this.boxes.get(id).id);
  }

  @Get(':id/watch-key')
  @ApiOperation({ summary: "Get the key of a box's spectator link" })
  @ApiResponse({ status: 200, standardSchema: watchKeySchema })
  watchKey(@Param('id') id: string): WatchKey {
    return { watchKey: this.secrets.watchKeyOf(this.boxes.get(id)) };
  }
}
