import { Box3, Matrix4, Ray, Sphere, Vector3 } from "three";
import { type Pose, type Poses, Shape } from "./poses";

/** A node that looks tiny is hit from this far beside it, as a share of its distance. */
const SLACK = 0.006;

const UNIT_BOX = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
const UNIT_SPHERE = new Sphere(new Vector3(), 0.5);

/** How far along the ray it is hit, or null. */
export function hitDistance(ray: Ray, pose: Pose): number | null {
    const distance = pose.position.distanceTo(ray.origin);
    const miss = ray.distanceToPoint(pose.position);
    if (miss > Math.max(pose.radius, SLACK * distance)) return null;

    const toWorld = new Matrix4().compose(pose.position, pose.rotation, pose.size);
    const local = new Ray().copy(ray).applyMatrix4(toWorld.clone().invert());
    const point = new Vector3();
    const hit =
        pose.shape === Shape.Sphere ? local.intersectSphere(UNIT_SPHERE, point) : local.intersectBox(UNIT_BOX, point);
    if (hit) return hit.applyMatrix4(toWorld).distanceTo(ray.origin);
    return miss <= SLACK * distance ? distance : null;
}

/** The id of the nearest node on the ray, of those that count. */
export function nearestHit(ray: Ray, poses: Poses, counts: (pose: Pose) => boolean): number | null {
    let nearest = { id: null as number | null, distance: Infinity };
    poses.forEach((pose) => {
        const distance = hitDistance(ray, pose) ?? Infinity;
        if (distance < nearest.distance && counts(pose)) nearest = { id: pose.id, distance };
    });
    return nearest.id;
}
