import { CHROMIUM_87 } from '@arcade/testing/other-browsers/index';
import { describeStoriesIn } from '../testing/other-browsers';

describeStoriesIn(CHROMIUM_87);
