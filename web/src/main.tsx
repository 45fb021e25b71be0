import { render } from "preact";
import { App } from "./app";
import { handleWorkspaceKey, warnBeforeLeaving } from "./shortcuts";
import { stayConnected } from "./state/connection";
import "./styles/index.css";
import { followTree } from "./tree/tree_state";

addEventListener("keydown", handleWorkspaceKey);
addEventListener("beforeunload", warnBeforeLeaving);
followTree();
void stayConnected();
render(<App />, document.body);
