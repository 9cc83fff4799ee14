import type { Frame } from "./methods";

/** A frame that is ready to be drawn. */
export interface Picture {
  tick: number;
  bitmap: ImageBitmap;
  inexact: boolean;
}

export async function decode(frame: Frame): Promise<Picture> {
  const text = atob(frame.png);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
  return { tick: frame.tick, bitmap, inexact: frame.inexact ?? false };
}
