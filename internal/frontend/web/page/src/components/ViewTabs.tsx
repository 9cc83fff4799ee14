import { currentView, type View, views } from "../navigation";

export function ViewTabs() {
  return (
    <nav class="tabs">
      {Object.entries(views).map(([view, title]) => (
        <button
          key={view}
          type="button"
          aria-pressed={view === currentView.value}
          onClick={() => {
            currentView.value = view as View;
          }}
        >
          {title}
        </button>
      ))}
    </nav>
  );
}
