/** Each icon's lines, on a grid of 16 by 16. */
const paths = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  stepBack: "M12.5 3.5l-6 4.5 6 4.5zM3.5 3.5v9",
  restart: "M3 8a5 5 0 1 0 1.6-3.7L3 6M3 2.5V6h3.5",
  stop: "M4 4h8v8H4z",
  pick: "M6 13H3V3h10v3M7.5 7.5l6.5 2.5-3 1-1 3z",
  costs: "M3 13V9M6.5 13V3M10 13V7M13.5 13v-3",
  plot: "M2 11l3.5-5 3.5 4 5-7",
  why: "M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.6 8 9.1 8 10M8 12.7v.1",
  check: "M3 8.5l3.5 3.5L13 4.5",
  copy: "M6 6h7v7H6zM3 10V3h7",
  close: "M4 4l8 8M12 4l-8 8",
  chevron: "M6 4l4 4-4 4",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
