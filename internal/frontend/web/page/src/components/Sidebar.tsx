import type { Game } from "../game";
import { panels } from "../inspector";
import { LogPanel } from "./LogPanel";
import { PickPanel } from "./PickPanel";
import { Plots } from "./Plots";
import { RecordPanel } from "./RecordPanel";
import { ScriptFailure } from "./ScriptFailure";
import { StatePanel } from "./StatePanel";
import { WhyValue } from "./WhyValue";

const components = { State: StatePanel, Pick: PickPanel, Log: LogPanel, Record: RecordPanel };

export function Sidebar({ game }: { game: Game }) {
  const { panel, question } = game.inspector;
  const Panel = components[panel.value];
  return (
    <aside class="sidebar">
      <nav class="tabs">
        {panels.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === panel.value}
            onClick={() => {
              panel.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <Panel game={game} />
      <ScriptFailure game={game} />
      <Plots game={game} />
      {question.value && <WhyValue game={game} question={question.value} />}
    </aside>
  );
}
