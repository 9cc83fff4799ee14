import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import { useTask } from "../task";
import { Empty } from "./Empty";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";
import { Children, Values } from "./StateTree";

export function StatePanel({ game }: { game: Game }) {
  const { query } = game.inspector;
  return (
    <>
      <input
        type="search"
        class="search"
        aria-label="Search the state"
        placeholder="A name, a value or a path, then Enter"
        spellcheck={false}
        defaultValue={query.value}
        onInput={(event) => {
          if (event.currentTarget.value === "") {
            query.value = "";
          }
        }}
        onKeyDown={(event) => {
          // A search goes through the whole state, so it is not made for each letter.
          if (event.key === "Enter") {
            query.value = event.currentTarget.value.trim();
          }
        }}
      />
      <div class="panel state">
        {query.value ? <Matches game={game} query={query.value} /> : <Children game={game} path="" />}
      </div>
    </>
  );
}

function Matches({ game, query }: { game: Game; query: string }) {
  const search = useTask<string[]>();
  useEffect(() => search.start("searching", (options) => game.ask("search", query, options)), [query]);
  if (search.result?.length === 0) {
    return <Empty title="Nothing matches">No name or value in the game's state has that text.</Empty>;
  }
  if (search.result) {
    return <Values game={game} paths={search.result} />;
  }
  return (
    <div class="section">
      <Progress text={search.progress} />
      <FailureText failure={search.failure} />
    </div>
  );
}
