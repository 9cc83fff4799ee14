import { useEffect } from "preact/hooks";
import type { Project } from "../methods";
import { currentView } from "../navigation";
import { call } from "../server";
import { useTask } from "../task";
import { CompareView } from "./CompareView";
import { ExploreView } from "./ExploreView";
import { FailureText } from "./FailureText";
import { GameList } from "./GameList";
import { LaunchForm } from "./LaunchForm";
import { Progress } from "./Progress";
import { TestList } from "./TestList";

/** The page while it shows no game. */
export function Start() {
  const project = useTask<Project>();
  useEffect(() => project.start("looking for games", (options) => call("project", {}, options)), []);
  const view = currentView.value;
  return (
    <main class="start" key={view}>
      {view === "" && (
        <>
          <div class="beside">
            <section class="card">
              <h2>Launch a game</h2>
              <Progress text={project.progress} />
              <FailureText failure={project.failure} />
              {project.result && <LaunchForm project={project.result} />}
            </section>
            <section class="card">
              <h2>Running now</h2>
              <GameList />
            </section>
          </div>
          <TestList />
        </>
      )}
      {view === "compare" && <CompareView project={project.result} />}
      {view === "explore" && <ExploreView project={project.result} />}
    </main>
  );
}
