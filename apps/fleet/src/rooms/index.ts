import { Module } from '@nestjs/common';
import { BoxesModule } from '../boxes';
import { QuizzesModule } from '../quizzes';
import { RoomCodes } from './codes';
import { RoomNews } from './news';
import { PhonesController } from './phones.controller';
import { MatchReports } from './reports';
import { RoomStore } from './room-store';
import { Rooms } from './rooms';
import { RoomsController } from './rooms.controller';
import { RoomViews } from './views';

@Module({
  imports: [BoxesModule, QuizzesModule],
  controllers: [RoomsController, PhonesController],
  providers: [Rooms, RoomStore, RoomCodes, RoomViews, RoomNews, MatchReports],
})
export class RoomsModule {}
