export { CHROMIUM_87 } from './chromium87';
export { User } from './user';
export { FIREFOX, WEBKIT } from './webdriver';
export type { OtherBrowser } from './window';
