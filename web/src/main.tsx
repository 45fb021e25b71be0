import { render } from "preact";
import "./styles/base.css";

render(<h1>tutti</h1>, document.body);
