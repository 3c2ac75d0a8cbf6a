import {
  type BoxInfo,
  boxInfoSchema,
  type BoxPatch,
  boxPatchSchema,
  type BoxQuery,
  boxQuerySchema,
  type BoxWithToken,
  boxWithTokenSchema,
  type NewBox,
  newBoxSchema,
} from '@arcade/protocol/http/boxes';
import { OperatorOnly } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Boxes } from './boxes';
import { BoxViews } from './views';

@Controller('api/boxes')
@OperatorOnly()
export class BoxesController {
  constructor(
    private readonly boxes: Boxes,
    private readonly views: BoxViews,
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

  @Get(':id')
  @ApiOperation({ summary: 'Get a box' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  get(@Param('id') id: string): BoxInfo {
    return this.views.of(this.boxes.get(id));
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change a box, at once' })
  @ApiResponse({ status: 200, standardSchema: boxInfoSchema })
  async patch(@Param('id') id: string, @Body({ schema: boxPatchSchema }) patch: BoxPatch): Promise<BoxInfo> {
    return this.views.of(await this.boxes.patch(id, patch));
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
}
