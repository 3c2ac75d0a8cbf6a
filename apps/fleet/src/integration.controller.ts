import { EVENTS_PREFIX, EVENTS_USER } from '@arcade/protocol';
import { type Integration, integrationSchema } from '@arcade/protocol/http/boxes';
import { Allow, Secrets } from '@arcade/service';
import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';

@Controller('api/integration')
export class IntegrationController {
  constructor(private readonly secrets: Secrets) {}

  @Get()
  @Allow('owner')
  @ApiOperation({ summary: 'Get the read-only MQTT login for matches, presence and alerts' })
  @ApiResponse({ status: 200, standardSchema: integrationSchema })
  get(): Integration {
    return { username: EVENTS_USER, password: this.secrets.eventsToken, topics: `${EVENTS_PREFIX}#` };
  }
}
