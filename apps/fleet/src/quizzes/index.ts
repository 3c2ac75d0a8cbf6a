import { Module } from '@nestjs/common';
import { Quizzes } from './quizzes';
import { QuizzesController } from './quizzes.controller';

@Module({ controllers: [QuizzesController], providers: [Quizzes], exports: [Quizzes] })
export class QuizzesModule {}
