import { WordFilter, wordFilterProvider } from '@arcade/service/names/word-filter';
import { Presence } from '@arcade/service/presence';
import { Module } from '@nestjs/common';
import { Boxes } from './boxes';

/** What fleet's other modules share. */
@Module({ providers: [Boxes, Presence, wordFilterProvider], exports: [Boxes, Presence, WordFilter] })
export class BoxesModule {}
