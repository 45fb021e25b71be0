import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";

const CELLS_TO_EDGE = 40;

/** The ground plane, with cells of a power of ten that suits the zoom. */
export class Grid extends LineSegments {
    constructor() {
        // A piece for each cell, since software renderers drop a whole line that passes behind the eye.
        const ends: Vector3[] = [];
        for (let x = -CELLS_TO_EDGE; x < CELLS_TO_EDGE; x++) {
            for (let y = -CELLS_TO_EDGE; y < CELLS_TO_EDGE; y++) {
                ends.push(new Vector3(x, y), new Vector3(x + 1, y), new Vector3(x, y), new Vector3(x, y + 1));
            }
        }
        // It lies behind everything, so that it cannot flicker through a floor at its height.
        super(new BufferGeometry().setFromPoints(ends), new LineBasicMaterial({ color: "#2b303a", depthWrite: false }));
        this.renderOrder = -1;
    }

    /** Gives how far it then reaches from the target. */
    follow(target: Vector3, distance: number): number {
        const cell = 10 ** Math.floor(Math.log10(distance / 3));
        this.scale.setScalar(cell);
        this.position.copy(target).divideScalar(cell).round().multiplyScalar(cell).setZ(0);
        return cell * CELLS_TO_EDGE;
    }
}
