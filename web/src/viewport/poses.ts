import { Box3, Quaternion, Vector3 } from "three";

export const Shape = { None: 0, Sphere: 1, Box: 2, Capsule: 3 };

const RECORD_BYTES = 64;
/** How large a node without a shape is drawn, before scaling. */
const MARKER_SIZE = 0.7;

/** One node in the world. Loops fill the same one again and again. */
export class Pose {
    id = 0;
    shape = Shape.None;
    sleeping = false;
    readonly position = new Vector3();
    readonly rotation = new Quaternion();
    /** Of the box around it, with its scale. */
    readonly size = new Vector3();

    get radius(): number {
        return this.size.length() / 2;
    }
}

/** Reads the server's binary poses in place. */
export class Poses {
    readonly count: number;
    private readonly data: DataView;

    constructor(buffer = new ArrayBuffer(0)) {
        this.count = buffer.byteLength / RECORD_BYTES;
        this.data = new DataView(buffer);
    }

    /** Leaves out those that a script has sent to infinity. */
    forEach(visit: (pose: Pose, index: number) => void): void {
        const pose = new Pose();
        for (let index = 0; index < this.count; index++) {
            this.read(index, pose);
            if (Number.isFinite(pose.position.lengthSq() + pose.size.lengthSq())) visit(pose, index);
        }
    }

    find(id: number | null): Pose | null {
        for (let index = 0; id !== null && index < this.count; index++) {
            if (this.idAt(index) === id) return this.read(index, new Pose());
        }
        return null;
    }

    /** Of the positions alone, or a wide floor would push everything on it into the distance. */
    bounds(): Box3 {
        const box = new Box3();
        this.forEach(({ position }) => box.expandByPoint(position));
        return box;
    }

    private idAt(index: number): number {
        return this.data.getFloat64(index * RECORD_BYTES, true);
    }

    private read(index: number, pose: Pose): Pose {
        const start = index * RECORD_BYTES;
        const float = (number: number) => this.data.getFloat32(start + 8 + 4 * number, true);
        pose.id = this.idAt(index);
        pose.shape = this.data.getUint8(start + 60);
        pose.sleeping = this.data.getUint8(start + 61) === 1;
        pose.position.set(float(0), float(1), float(2));
        pose.rotation.set(float(3), float(4), float(5), float(6));

        // A sphere or a capsule stays round, however it is scaled.
        const size = pose.size.set(Math.abs(float(7)), Math.abs(float(8)), Math.abs(float(9)));
        if (pose.shape === Shape.Sphere) size.setScalar(Math.max(size.x, size.y, size.z));
        if (pose.shape === Shape.Capsule) size.x = size.y = Math.max(size.x, size.y);
        if (pose.shape === Shape.None) size.multiplyScalar(MARKER_SIZE);
        else size.set(size.x * float(10), size.y * float(11), size.z * float(12));
        if (pose.shape === Shape.Capsule) size.z = Math.max(size.z, size.x);
        return pose;
    }
}
