import { FIREFOX } from '@arcade/testing/other-browsers/index';
import { describeStoriesIn } from '../testing/other-browsers';

describeStoriesIn(FIREFOX);
