import {
  type WiringAnswer,
  wiringAnswerSchema,
  type WiringBack,
  wiringBackSchema,
  type WiringTestInfo,
  wiringTestSchema,
} from '@arcade/protocol/http/wiring';
import { OperatorOnly } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Workbench } from './workbench';

@Controller('api/boxes/:id')
@OperatorOnly()
export class WorkbenchController {
  constructor(private readonly workbench: Workbench) {}

  @Post('identify')
  @HttpCode(204)
  @ApiOperation({ summary: 'Blink a box and show its name, for five seconds' })
  identify(@Param('id') id: string): void {
    this.workbench.identify(id);
  }

  @Post('wiring-test')
  @ApiOperation({ summary: 'Start a wiring test, or start it again' })
  @ApiResponse({ status: 201, standardSchema: wiringTestSchema })
  start(@Param('id') id: string): WiringTestInfo {
    return this.workbench.start(id);
  }

  @Get('wiring-test')
  @ApiOperation({ summary: "Get a box's latest wiring test" })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  get(@Param('id') id: string): WiringTestInfo {
    return this.workbench.info(id);
  }

  @Post('wiring-test/answers')
  @HttpCode(200)
  @ApiOperation({ summary: "Answer the present step, where the box's own buttons cannot" })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  answer(@Param('id') id: string, @Body({ schema: wiringAnswerSchema }) answer: WiringAnswer): WiringTestInfo {
    return this.workbench.answer(id, answer);
  }

  @Post('wiring-test/back')
  @HttpCode(200)
  @ApiOperation({ summary: 'Go back to an earlier step of the test' })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  goBack(@Param('id') id: string, @Body({ schema: wiringBackSchema }) back: WiringBack): WiringTestInfo {
    return this.workbench.goBack(id, back);
  }

  @Delete('wiring-test')
  @ApiOperation({ summary: 'End a wiring test early' })
  @ApiResponse({ status: 200, standardSchema: wiringTestSchema })
  stop(@Param('id') id: string): WiringTestInfo {
    return this.workbench.stop(id);
  }
}
