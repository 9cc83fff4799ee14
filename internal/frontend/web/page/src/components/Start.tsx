import { useEffect } from "preact/hooks";
import type { Project } from "../methods";
import { call } from "../server";
import { useTask } from "../task";
import { FailureText } from "./FailureText";
import { GameList } from "./GameList";
import { LaunchForm } from "./LaunchForm";
import { Progress } from "./Progress";
import { TestList } from "./TestList";

/** The page while it shows no game. */
export function Start() {
  const project = useTask<Project>();
  useEffect(() => project.start("looking for games", (options) => call("project", {}, options)), []);
  return (
    <main class="start">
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
      <TestList />
    </main>
  );
}
