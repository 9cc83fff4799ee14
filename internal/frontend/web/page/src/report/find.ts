/** Returns an element that a template always has. */
export function find<E extends Element = HTMLElement>(root: Element, selector: string): E {
  const element = root.querySelector<E>(selector);
  if (!element) {
    throw new Error(`the report has no ${selector}`);
  }
  return element;
}

export function findAll<E extends Element = HTMLElement>(root: Element, selector: string): E[] {
  return [...root.querySelectorAll<E>(selector)];
}
