import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { expectValue } from "../checks";
import type { Game } from "../game";
import { toggle } from "../inspector";
import type { Row } from "../methods";
import { Icon } from "./Icon";
import { IconButton } from "./IconButton";
import { Path } from "./Path";

interface Props {
  game: Game;
  row: Row;
}

/** One value, with what can be done with it. It is marked if it was different at the tick changedSince. */
export function StateRow({ game, row, changedSince }: Props & { changedSince?: number }) {
  const hasChanged = changedSince !== undefined;
  const { opened, plotted, question } = game.inspector;
  const isNumber = /^-?\d/.test(row.literal ?? "");
  const name = <Path text={row.name} />;
  const text = <span class="text clipped">{row.text}</span>;
  return (
    <div
      class="value"
      data-path={row.path}
      data-changed={hasChanged}
      title={hasChanged ? `${row.path} was different at tick ${changedSince}` : row.path}
    >
      {row.opens ? (
        <button type="button" aria-expanded={opened.value.includes(row.path)} onClick={() => toggle(opened, row.path)}>
          <Icon name="chevron" />
          {name}
          {text}
        </button>
      ) : (
        <div class="leaf">
          {name}
          {row.literal ? <Literal game={game} row={row} /> : text}
        </div>
      )}
      <div class="actions">
        {isNumber && (
          <IconButton
            icon="plot"
            label={`Plot ${row.path}`}
            isPressed={plotted.value.includes(row.path)}
            onClick={() => toggle(plotted, row.path)}
          />
        )}
        {row.literal && (
          <IconButton
            icon="check"
            label={`Check ${row.path} in the recording`}
            onClick={() => expectValue(game, row.path)}
          />
        )}
        <IconButton
          icon="why"
          label={`Why is ${row.path} so?`}
          onClick={() => {
            question.value = { path: row.path };
          }}
        />
      </div>
    </div>
  );
}

/** A number, a bool or a string, which a click turns into a field. */
function Literal({ game, row }: Props) {
  // The field keeps the value that it was opened with, while the game's goes on changing.
  const edited = useSignal<string>();
  const button = useRef<HTMLButtonElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [edited.value]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") {
      void game.act("set", { path: row.path, typed: field.current?.value ?? "" });
    }
    if (event.key === "Enter" || event.key === "Escape") {
      // Otherwise Enter would go on to press the button.
      event.preventDefault();
      button.current?.focus();
    }
  }

  return (
    <span class="literal" data-string={row.literal?.startsWith('"')}>
      <button
        type="button"
        ref={button}
        title={`Change ${row.path}`}
        onClick={() => {
          edited.value = row.literal;
        }}
      >
        <span class="text clipped">{row.text}</span>
      </button>
      {edited.value !== undefined && (
        <input
          ref={field}
          aria-label={`The new value of ${row.path}`}
          defaultValue={edited.value}
          spellcheck={false}
          onKeyDown={onKeyDown}
          onBlur={() => {
            edited.value = undefined;
          }}
        />
      )}
    </span>
  );
}
