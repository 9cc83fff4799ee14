import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Game } from "../game";
import type { Mark, TickCost } from "../methods";
import { useReading } from "../reading";
import { Ruler } from "./Ruler";

const intervalMS = 1000;
/** The pointer's label names the marks that are within this share of the run. */
const nearby = 0.004;
const maxNamed = 5;

interface Track {
  name: string;
  marks: Mark[];
}

/** The whole run, with a slider over it that goes to any tick. */
export function Timeline({ game }: { game: Game }) {
  const { result } = useReading(game, "timeline", {}, { intervalMS, moment: game.presentMoment });
  const lines = game.log.lines.value;
  const tracks = useMemo<Track[]>(
    () => [
      { name: "Input", marks: result?.inputs ?? [] },
      { name: "Events", marks: result?.events ?? [] },
      { name: "Sounds", marks: result?.sounds ?? [] },
      { name: "Log", marks: lines.filter((line) => line.tick > 0) },
      { name: "Checkpoints", marks: result?.checkpoints ?? [] },
    ],
    [result, lines],
  );
  const costs = result?.costs;
  const paths = useMemo(() => tracks.map(({ marks }) => pathOfMarks(marks)), [tracks]);
  const costPath = useMemo(() => pathOfCosts(costs ?? []), [costs]);
  const last = game.lastTick.value;
  const viewBox = `1 0 ${Math.max(last - 1, 1)} 1`;
  return (
    <div class="timeline">
      {tracks.map(({ name }, i) => (
        <TrackRow key={name} name={name} viewBox={viewBox} path={paths[i]} />
      ))}
      <TrackRow name="Tick time" viewBox={viewBox} path={costPath} />
      <Ruler last={last} />
      <Slider game={game} tracks={tracks} costs={costs ?? []} />
    </div>
  );
}

function TrackRow({ name, viewBox, path }: { name: string; viewBox: string; path?: string }) {
  return (
    <>
      <span>{name}</span>
      <svg data-track={name} viewBox={viewBox} preserveAspectRatio="none" aria-hidden="true">
        <path d={path} />
      </svg>
    </>
  );
}

function pathOfMarks(marks: Mark[]): string {
  return marks.map(({ tick, length = 0 }) => `M${tick} .3h${length}v.4H${tick}z`).join("");
}

function millisecondsOf(cost: TickCost): number {
  return cost.update_ms + cost.draw_ms;
}

function pathOfCosts(costs: TickCost[]): string {
  const slowest = Math.max(...costs.map(millisecondsOf), Number.MIN_VALUE);
  return costs.map((cost) => `M${cost.tick} 1V${0.95 - (0.9 * millisecondsOf(cost)) / slowest}`).join("");
}

function Slider({ game, tracks, costs }: { game: Game; tracks: Track[]; costs: TickCost[] }) {
  // This is how far along the slider the pointer is, from 0 to 1.
  const pointer = useSignal<number>();
  const last = game.lastTick.value;
  const tick = game.past.wanted.value ?? last;
  const pointed = 1 + Math.round((pointer.value ?? 0) * (last - 1));
  return (
    <div class="slider">
      <span class="playhead" style={{ left: `${last > 1 ? (100 * (tick - 1)) / (last - 1) : 0}%` }} />
      <input
        type="range"
        aria-label="The tick to look at"
        min={1}
        max={last}
        value={tick}
        disabled={!game.canGoBack.value}
        onInput={(event) => game.lookAt(event.currentTarget.valueAsNumber)}
        onMouseMove={(event) => {
          pointer.value = Math.min(Math.max(event.offsetX / event.currentTarget.offsetWidth, 0), 1);
        }}
        onMouseLeave={() => {
          pointer.value = undefined;
        }}
      />
      {pointer.value !== undefined && (
        <div class="pointed" style={{ left: `${100 * pointer.value}%`, translate: `${-100 * pointer.value}%` }}>
          {describe(pointed, last * nearby, tracks, costs).join("\n")}
        </div>
      )}
    </div>
  );
}

/** Returns lines for a tick, and for what happened within some ticks of it. */
function describe(tick: number, reach: number, tracks: Track[], costs: TickCost[]): string[] {
  const isNear = (mark: Pick<Mark, "tick" | "length">) =>
    mark.tick - reach <= tick && tick <= mark.tick + (mark.length ?? 0) + reach;
  const times = costs.filter(isNear).map(millisecondsOf);
  const heading = times.length > 0 ? `tick ${tick} · ${Math.max(...times).toFixed(2)} ms` : `tick ${tick}`;
  const marks = tracks.flatMap((track) => track.marks.filter(isNear)).slice(0, maxNamed);
  return [
    heading,
    ...marks.map((mark) => `${mark.tick}  ${mark.text}${mark.others ? ` and ${mark.others} more` : ""}`),
  ];
}
