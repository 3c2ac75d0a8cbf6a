// Chromium 87 has neither container units nor :has(), so this tells the styles what they would have asked with those.

const stageOf = (box: HTMLElement): HTMLElement | null => box.closest('.stage');

function noteWidth(box: HTMLElement): void {
  const { width } = getComputedStyle(box);
  if (width.endsWith('px')) (stageOf(box) ?? box).style.setProperty('--box-width', width);
}

/** From now on, each box or the stage that it is on has its `--box-width`, and a stage has its box's `data-game`. */
export function fitBoxes(): void {
  const boxes = document.getElementsByClassName('box') as HTMLCollectionOf<HTMLElement>;
  const watched = new Set<HTMLElement>();
  // A new width changes a box's height, and a browser reports an error if that happens while it tells of sizes.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => watched.forEach(noteWidth)));

  new MutationObserver(() => {
    for (const box of watched) {
      if (box.isConnected) continue;
      watched.delete(box);
      sizes.unobserve(box);
    }
    for (const box of boxes) {
      const [stage, game = ''] = [stageOf(box), box.dataset.game];
      if (stage && stage.dataset.game !== game) stage.dataset.game = game;
      else if (watched.has(box)) continue;
      watched.add(box);
      sizes.observe(box);
      noteWidth(box);
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-game'] });
}
