import { computed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { known } from "../tree/tree_state";
import { IconButton } from "../widgets/button";
import { onKeys } from "../widgets/keys";
import { Viewport } from "./viewport";

const ZOOM_STEP = 0.8;

let viewport: Viewport | undefined;

export const frameSelection = () => viewport?.frameSelection();

const zoomIn = () => viewport?.zoom(ZOOM_STEP);
const zoomOut = () => viewport?.zoom(1 / ZOOM_STEP);
const handleKey = onKeys({ F: frameSelection, "+": zoomIn, "Shift++": zoomIn, "=": zoomIn, "-": zoomOut });

const hasTree = computed(() => known.value.revision !== undefined);

export function ViewportPanel() {
    const canvas = useRef<HTMLCanvasElement>(null);
    const [lacksWebGl, setLacksWebGl] = useState(false);

    // WebGL takes a while to start, so the tree is shown first.
    const isDue = hasTree.value;
    useEffect(() => {
        function start() {
            try {
                if (canvas.current) viewport ??= new Viewport(canvas.current);
            } catch {
                setLacksWebGl(true);
            }
        }
        if (isDue) requestAnimationFrame(() => setTimeout(start));
    }, [isDue]);

    return (
        <section class="panel viewport" aria-label="3D view">
            {lacksWebGl ? (
                <p class="empty">The 3D view needs WebGL 2, which this browser lacks or has switched off.</p>
            ) : (
                <>
                    <canvas ref={canvas} role="application" aria-label="3D view" tabIndex={0} onKeyDown={handleKey} />
                    <IconButton icon="frame" label="Frame the selection" keys={["F"]} onClick={frameSelection} />
                    <p class="hint">Drag to orbit · right-drag to pan · scroll to zoom</p>
                </>
            )}
        </section>
    );
}
