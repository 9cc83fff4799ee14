import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Game } from "../game";
import type { Rows } from "../methods";
import { type Reading, useReading } from "../reading";
import { StateRow } from "./StateRow";

/** The members or the elements at a path, a page at a time. Only what is open is read from the game. */
export function Children({ game, path, offset = 0 }: { game: Game; path: string; offset?: number }) {
  const reading = useReading(game, "children", { path, offset });
  const nextOffset = useSignal(0);
  const { rows = [], more = 0 } = reading.result ?? {};
  return (
    <>
      <Tree game={game} reading={reading} />
      {more > 0 && nextOffset.value > 0 && <Children game={game} path={path} offset={nextOffset.value} />}
      {more > 0 && nextOffset.value === 0 && (
        <button
          type="button"
          class="more"
          onClick={() => {
            nextOffset.value = offset + rows.length;
          }}
        >
          {more.toLocaleString("en")} more
        </button>
      )}
    </>
  );
}

/** The values at some paths. */
export function Values({ game, paths }: { game: Game; paths: string[] }) {
  return <Tree game={game} reading={useReading(game, "values", paths)} />;
}

function Tree({ game, reading }: { game: Game; reading: Reading<Rows> }) {
  const before = useEarlierTexts(reading.result);
  if (!reading.result) {
    return <p class="placeholder">{reading.failure?.message ?? "…"}</p>;
  }
  return (
    <ul class="tree">
      {reading.result.rows.map((row) => (
        <li key={row.path}>
          <StateRow game={game} row={row} hasChanged={before !== undefined && before.get(row.path) !== row.text} />
          {row.opens && game.inspector.opened.value.includes(row.path) && (
            <div class="branch">
              <Children game={game} path={row.path} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Returns each path's text as it was last read at another tick than now. */
function useEarlierTexts(now?: Rows): Map<string, string> | undefined {
  const seen = useRef<{ last?: Rows; earlier?: Rows }>({}).current;
  if (now && now.tick !== seen.last?.tick) {
    seen.earlier = seen.last;
  }
  seen.last = now ?? seen.last;
  return seen.earlier && new Map(seen.earlier.rows.map((row) => [row.path, row.text]));
}
