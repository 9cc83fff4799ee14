/** Each icon's lines, on a grid of 16 by 16. */
const paths = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  stepBack: "M12.5 3.5l-6 4.5 6 4.5zM3.5 3.5v9",
  restart: "M3 8a5 5 0 1 0 1.6-3.7L3 6M3 2.5V6h3.5",
  stop: "M4 4h8v8H4z",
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
