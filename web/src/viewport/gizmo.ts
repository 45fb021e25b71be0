import {
    BoxGeometry,
    type BufferGeometry,
    ConeGeometry,
    CylinderGeometry,
    EdgesGeometry,
    Group,
    LineBasicMaterial,
    LineSegments,
    Mesh,
    MeshBasicMaterial,
    Plane,
    type Ray,
    RingGeometry,
    Vector3,
} from "three";
import { hitDistance } from "./picking";
import type { Pose } from "./poses";

const UP = new Vector3(0, 0, 1);
const ARROWS = [
    { axis: new Vector3(1, 0, 0), color: "#f2666a" },
    { axis: new Vector3(0, 1, 0), color: "#7bd66f" },
    { axis: UP, color: "#5fa5ff" },
];
const ACCENT = "#ffb347";
const ON_TOP = { depthTest: false, transparent: true, fog: false };

/** The length of an arrow, as a share of its distance from the eye. The others are in arrow lengths. */
const ARROW_LENGTH = 0.13;
const ARROW_REACH = 0.1;
const RING_RADIUS = 0.2;
/** The body of a node larger than this, such as the ground, is left for orbiting. */
const LARGEST_HANDLE = 2;

/** Says where a node is dragged to by a pointer's ray, or gives null if that is nowhere. */
export type Drag = (ray: Ray) => Vector3 | null;

/** Outlines the selected node, and has the handles that move it: an arrow for each axis, and a ring for the level. */
export class Gizmo extends Group {
    private readonly outline = new LineSegments(
        new EdgesGeometry(new BoxGeometry()),
        new LineBasicMaterial({ color: ACCENT, ...ON_TOP }),
    );
    private readonly handles = new Group();
    private pose: Pose | null = null;

    constructor() {
        super();
        const mesh = (geometry: BufferGeometry, color: string) =>
            new Mesh(geometry, new MeshBasicMaterial({ color, ...ON_TOP }));
        for (const { axis, color } of ARROWS) {
            const arrow = new Group().add(
                mesh(new CylinderGeometry(0.012, 0.012, 0.65, 6).translate(0, 0.525, 0), color),
                mesh(new ConeGeometry(0.055, 0.2, 12).translate(0, 0.9, 0), color),
            );
            arrow.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), axis);
            this.handles.add(arrow);
        }
        this.handles.add(mesh(new RingGeometry(RING_RADIUS - 0.025, RING_RADIUS, 32), ACCENT));
        this.add(this.outline, this.handles);
    }

    show(pose: Pose | null, isMovable: boolean, eye: Vector3): void {
        this.pose = isMovable ? pose : null;
        this.visible = pose !== null;
        this.handles.visible = isMovable;
        if (!pose) return;
        this.position.copy(pose.position);
        this.outline.quaternion.copy(pose.rotation);
        this.outline.scale.copy(pose.size);
        this.handles.scale.setScalar(ARROW_LENGTH * eye.distanceTo(pose.position));
    }

    /** The drag that would begin with a press along this ray, if it is on a handle. */
    grab(ray: Ray): Drag | null {
        if (!this.pose) return null;
        const origin = this.position.clone();
        const length = this.handles.scale.x;
        const level = () => dragInPlane(ray, origin, UP);
        if (ray.distanceToPoint(origin) < RING_RADIUS * length) return level();

        for (const { axis } of ARROWS) {
            const tip = origin.clone().addScaledVector(axis, length);
            if (ray.distanceSqToSegment(origin, tip) > (ARROW_REACH * length) ** 2) continue;
            const facingEye = ray.direction.clone().projectOnPlane(axis).normalize();
            return dragInPlane(ray, origin, facingEye, axis);
        }
        return this.pose.radius < LARGEST_HANDLE * length && hitDistance(ray, this.pose) !== null ? level() : null;
    }
}

function dragInPlane(press: Ray, origin: Vector3, normal: Vector3, onlyAlong?: Vector3): Drag | null {
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, origin);
    const start = press.intersectPlane(plane, new Vector3());
    if (!start) return null;
    return (ray) => {
        const shift = ray.intersectPlane(plane, new Vector3())?.sub(start);
        if (!shift) return null;
        if (onlyAlong) shift.projectOnVector(onlyAlong);
        // Whole millimetres read better in a scene file, and leave an axis that did not move exactly as it was.
        return shift.multiplyScalar(1000).round().divideScalar(1000).add(origin);
    };
}
