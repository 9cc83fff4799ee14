import { render } from "preact";
import { App } from "./components/App";
import { reopenGame } from "./navigation";

render(<App />, document.body);
void reopenGame();
