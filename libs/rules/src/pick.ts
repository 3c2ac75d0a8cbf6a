/** One of the choices, at random. */
export function pick<Choice>(choices: readonly Choice[], random: (below: number) => number): Choice {
  return choices[random(choices.length)] as Choice;
}
