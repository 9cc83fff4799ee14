import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Game } from "../game";
import type { Row, Rows } from "../methods";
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
  const { now, earlier } = useHistory(reading.result);
  if (!now) {
    return <p class="placeholder">{reading.failure?.message ?? "…"}</p>;
  }
  return (
    <ul class="tree">
      {[...now.rows.values()].map((row) => (
        <li key={row.path}>
          <StateRow
            game={game}
            row={row}
            changedSince={earlier?.rows.get(row.path)?.text === row.text ? undefined : earlier?.tick}
          />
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

/** The rows of one tick, by their paths. */
interface Read {
  tick: number;
  rows: Map<string, Row>;
}

/**
 * Returns the rows, and those that were last read at another tick. A row that has not changed stays the same object,
 * so that it is not rendered again.
 */
function useHistory(result?: Rows): { now?: Read; earlier?: Read } {
  const seen = useRef<{ now?: Read; earlier?: Read }>({}).current;
  if (!result) {
    return {};
  }
  const stable = (row: Row) => {
    const former = seen.now?.rows.get(row.path);
    return former && JSON.stringify(former) === JSON.stringify(row) ? former : row;
  };
  const rows = new Map(result.rows.map((row) => [row.path, stable(row)]));
  if (result.tick !== seen.now?.tick) {
    seen.earlier = seen.now;
  }
  seen.now = { tick: result.tick, rows };
  return seen;
}
