import { useState } from "preact/hooks";
import { Banners, Notice } from "./banners";
import { Dock } from "./dock";
import { PropertiesPanel } from "./properties/properties_panel";
import { mode } from "./state/status";
import { Toolbar } from "./toolbar";
import { TreePanel } from "./tree/tree_panel";
import { ViewportPanel } from "./viewport/viewport_panel";
import { ModalOutlet } from "./widgets/modal";
import { Splitter } from "./widgets/splitter";

export function App() {
    const [left, setLeft] = useState(270);
    const [right, setRight] = useState(380);
    const [bottom, setBottom] = useState(260);
    return (
        <div class="app" data-mode={mode.value}>
            <Toolbar />
            <Banners />
            <main style={{ "--left": `${left}px`, "--right": `${right}px`, "--bottom": `${bottom}px` }}>
                <TreePanel />
                <Splitter label="Width of the nodes" edge="left" size={left} onResize={setLeft} />
                <PropertiesPanel />
                <Splitter label="Width of the properties" edge="right" size={right} onResize={setRight} />
                <ViewportPanel />
                <Splitter label="Height of the log and frames" edge="bottom" size={bottom} onResize={setBottom} />
                <Dock />
            </main>
            <Notice />
            <ModalOutlet />
        </div>
    );
}
