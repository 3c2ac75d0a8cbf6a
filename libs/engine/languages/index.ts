// The languages of the boxes' screens, a line for each file. See docs/languages.md.
export { default as en } from './en.json';
export { default as fr } from './fr.json';
