import {
    BoxGeometry,
    type BufferGeometry,
    Color,
    ConeGeometry,
    CylinderGeometry,
    Group,
    type Material,
    MeshLambertMaterial,
    SphereGeometry,
    Vector3,
} from "three";
import { isA } from "../state/catalog";
import type { NodeTree, TreeNode } from "../tree/node_tree";
import { TINTS } from "../widgets/tints";
import { Dots, Solids } from "./batches";
import { type Pose, type Poses, Shape } from "./poses";

const AWAKE = TINTS.map((tint) => new Color(tint));
const ASLEEP = AWAKE.map((color) => color.clone().lerp(new Color("#66708c"), 0.88));
const STATIC = AWAKE.map((color) => color.clone().lerp(new Color("#30343d"), 0.95));
const SHADES = 5;

const shaded = new Color();

/** The result is valid until the next call. */
function colorOf(pose: Pose, node: TreeNode | undefined): Color {
    const isBody = pose.shape !== Shape.None;
    const colors = isBody && isA(node?.type ?? "", "StaticBody") ? STATIC : pose.sleeping ? ASLEEP : AWAKE;
    shaded.copy(colors[node?.tint ?? 0] ?? shaded);
    // Bricks of one shade would look like a single block.
    return isBody ? shaded.multiplyScalar(1 - (0.4 * (pose.id % SHADES)) / SHADES) : shaded;
}

function faceted(smooth: BufferGeometry): BufferGeometry {
    const geometry = smooth.toNonIndexed();
    geometry.computeVertexNormals();
    return geometry;
}

/** The meshes for all shapes, in one material. Each has the size 1. */
class ShapeSet extends Group {
    private readonly markers: Solids;
    private readonly boxes: Solids;
    private readonly spheres: Solids;
    private readonly cylinders: Solids;
    private readonly center = new Vector3();
    private readonly size = new Vector3();

    constructor(material: Material) {
        super();
        // A marker is a dart that points forward, along Y.
        this.markers = new Solids(faceted(new ConeGeometry(0.4, 1, 4)), material);
        this.boxes = new Solids(new BoxGeometry(), material);
        this.spheres = new Solids(new SphereGeometry(0.5, 12, 6).rotateX(Math.PI / 2), material);
        this.cylinders = new Solids(new CylinderGeometry(0.5, 0.5, 1, 12, 1, true).rotateX(Math.PI / 2), material);
        this.add(...this.batches);
    }

    get batches(): Solids[] {
        return [this.markers, this.boxes, this.spheres, this.cylinders];
    }

    push(pose: Pose, color: Color): void {
        const { shape, position, rotation, size } = pose;
        if (shape === Shape.Capsule) this.pushCapsule(pose, color);
        else if (shape === Shape.Sphere) this.spheres.push(position, rotation, size, color);
        else if (shape === Shape.Box) this.boxes.push(position, rotation, size, color);
        else this.markers.push(position, rotation, size, color);
    }

    /** In three parts, since stretching a single mesh would stretch its ends. */
    private pushCapsule({ position, rotation, size }: Pose, color: Color): void {
        const diameter = size.x;
        const length = size.z - diameter;
        if (length > 0) this.cylinders.push(position, rotation, this.size.copy(size).setZ(length), color);
        for (const end of [-length / 2, length / 2]) {
            this.center.set(0, 0, end).applyQuaternion(rotation).add(position);
            this.spheres.push(this.center, rotation, this.size.copy(size).setZ(diameter), color);
        }
    }
}

export const isArea = (tree: NodeTree, pose: Pose) =>
    pose.shape !== Shape.None && isA(tree.get(pose.id)?.type ?? "", "Area");

/** Draws all nodes: those that look largest as solids, and any beyond the budget as dots. */
export class Crowd extends Group {
    private readonly bodies = new ShapeSet(new MeshLambertMaterial({ fog: false }));
    private readonly areas = new ShapeSet(
        new MeshLambertMaterial({ fog: false, transparent: true, opacity: 0.2, depthWrite: false }),
    );
    private readonly dots = new Dots();

    constructor(private readonly solidBudget: number) {
        super();
        this.add(this.bodies, this.areas, this.dots);
    }

    show(poses: Poses, tree: NodeTree, eye: Vector3): void {
        const looksLarge = this.largestFrom(eye, poses);
        const solids = [...this.bodies.batches, ...this.areas.batches];
        for (const batch of solids) batch.begin();
        this.dots.begin(poses.count);

        poses.forEach((pose, index) => {
            const color = colorOf(pose, tree.get(pose.id));
            if (!looksLarge(index)) this.dots.push(pose.position, color);
            else (isArea(tree, pose) ? this.areas : this.bodies).push(pose, color);
        });

        for (const batch of [...solids, this.dots]) batch.end();
    }

    /** Makes a test for the indices of the poses that the budget allows for. */
    private largestFrom(eye: Vector3, poses: Poses): (index: number) => boolean {
        if (poses.count <= this.solidBudget) return () => true;
        const angles = new Float32Array(poses.count);
        poses.forEach((pose, index) => (angles[index] = pose.radius / pose.position.distanceTo(eye)));
        const threshold = angles.toSorted().at(-this.solidBudget) ?? 0;
        return (index) => (angles[index] ?? 0) > threshold;
    }
}
