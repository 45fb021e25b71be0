import { computed } from "@preact/signals";
import { Box3, type Vector3 } from "three";
import { askForPoses } from "../api/client";
import { Refresher, sleep } from "../api/refresher";
import { command, newGesture } from "../state/commands";
import { select, selectedId, selectedNode } from "../state/selection";
import { isRunning, run, scene, status } from "../state/status";
import { known } from "../tree/tree_state";
import { followDrag, isClick } from "../widgets/drag";
import { Crowd, isArea } from "./crowd";
import { Gizmo } from "./gizmo";
import { Painter } from "./painter";
import { nearestHit } from "./picking";
import { Poses } from "./poses";
import { Stage } from "./stage";

const SOLIDS_ON_A_CARD = 30_000;
const SOLIDS_IN_SOFTWARE = 4000;

const nextFrame = () => new Promise(requestAnimationFrame);

/** The 3D view. It draws only when something has changed, and lives as long as the page. */
export class Viewport {
    private readonly painter: Painter;
    private readonly stage: Stage;
    private readonly crowd: Crowd;
    private readonly gizmo = new Gizmo();
    private readonly posesRefresher = new Refresher(() => this.refreshPoses());
    private readonly picture = new Refresher(() => this.draw());
    private poses = new Poses();
    private framedScene?: string;
    private onDrawn?: () => void;
    private isCrowdStale = false;
    /** Where the selected node is being dragged to, which the server hears of a little later. */
    private draggedTo: Vector3 | null = null;

    /** Throws if there is no WebGL. */
    constructor(canvas: HTMLCanvasElement) {
        this.painter = new Painter(canvas);
        this.stage = new Stage(canvas);
        this.crowd = new Crowd(this.painter.hasGraphicsCard ? SOLIDS_ON_A_CARD : SOLIDS_IN_SOFTWARE);
        this.stage.scene.add(this.crowd, this.gizmo);

        this.stage.orbit.addEventListener("change", () => this.redraw());
        this.stage.orbit.addEventListener("end", () => this.refill());
        canvas.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
        canvas.addEventListener("pointermove", (event) => {
            if (event.buttons === 0) canvas.style.cursor = this.gizmo.grab(this.stage.rayAt(event)) ? "move" : "";
        });
        new ResizeObserver(() => this.redraw()).observe(canvas);

        status.subscribe(() => this.posesRefresher.invalidate());
        known.subscribe(() => isRunning.peek() || this.refill());
        selectedId.subscribe(() => this.redraw());
        computed(() => selectedNode.value?.locked).subscribe(() => this.redraw());
    }

    /** Shows the selected node from near by, or else all of them. */
    frameSelection(): void {
        const pose = this.poses.find(selectedId.peek());
        if (pose) this.stage.frame(new Box3().setFromCenterAndSize(pose.position, pose.size), 2);
        else this.stage.frame(this.poses.bounds(), 0.8);
        this.refill();
    }

    zoom(factor: number): void {
        this.stage.orbit.dollyIn(factor);
        this.refill();
    }

    private async refreshPoses(): Promise<void> {
        const shownScene = [run.peek(), scene.peek()].join();
        this.poses = new Poses(await askForPoses());
        if (this.framedScene !== shownScene && this.poses.count > 0) {
            this.framedScene = shownScene;
            this.stage.frame(this.poses.bounds(), 0.8);
        }

        // Resting as long as the drawing took leaves time to the game, however slow that is.
        const start = performance.now();
        this.refill();
        await new Promise<void>((resolve) => (this.onDrawn = resolve));
        await sleep(Math.min(1000, performance.now() - start));
        if (isRunning.peek()) this.posesRefresher.invalidate();
    }

    private refill(): void {
        this.isCrowdStale = true;
        this.redraw();
    }

    private redraw(): void {
        this.picture.invalidate();
    }

    private async draw(): Promise<void> {
        const { onDrawn } = this;
        if (this.isCrowdStale) this.crowd.show(this.poses, known.peek().tree, this.stage.camera.position);
        this.isCrowdStale = false;

        this.placeGizmo();
        this.stage.adjust();
        await this.painter.paint(this.stage.scene, this.stage.camera);
        await nextFrame();
        onDrawn?.();
    }

    private placeGizmo(): void {
        const pose = this.poses.find(selectedId.peek());
        if (this.draggedTo) pose?.position.copy(this.draggedTo);
        this.gizmo.show(pose, selectedNode.peek()?.locked === null, this.stage.camera.position);
    }

    /** A press on a handle moves the selected node, and any other orbits. If it stays a click, it selects. */
    private press(press: PointerEvent): void {
        if (press.button !== 0) return;
        const node = selectedId.peek();
        this.placeGizmo(); // The picture may be behind the selection.
        const drag = this.gizmo.grab(this.stage.rayAt(press));
        if (drag) press.stopImmediatePropagation();

        const gesture = newGesture();
        let hasMoved = false;
        followDrag(
            press,
            (event) => {
                hasMoved ||= !isClick(press, event);
                if (hasMoved && drag && node !== null) this.moveNode(node, drag(this.stage.rayAt(event)), gesture);
            },
            () => {
                this.draggedTo = null;
                if (!hasMoved) this.selectAt(press);
            },
        );
    }

    private moveNode(node: number, position: Vector3 | null, gesture: string): void {
        if (!position) return;
        this.draggedTo = position;
        this.redraw();
        void command("place", { node, position: position.toArray(), gesture }).then(() =>
            this.posesRefresher.invalidate(),
        );
    }

    /** An area can be seen through, so what lies in it comes first. */
    private selectAt(event: PointerEvent): void {
        const ray = this.stage.rayAt(event);
        const { tree } = known.peek();
        select(nearestHit(ray, this.poses, (pose) => !isArea(tree, pose)) ?? nearestHit(ray, this.poses, () => true));
    }
}
