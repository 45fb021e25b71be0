import {
    type Box3,
    Color,
    DirectionalLight,
    Fog,
    HemisphereLight,
    MathUtils,
    PerspectiveCamera,
    type Ray,
    Raycaster,
    Scene,
    Sphere,
    Vector2,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Grid } from "./grid";

const BACKGROUND = new Color("#14161b");

/** The camera that orbits, the lights and the grid. Z is up, and Y is forward. */
export class Stage {
    readonly scene = new Scene();
    readonly camera = new PerspectiveCamera(45);
    readonly orbit: OrbitControls;
    private readonly grid = new Grid();
    private readonly fog = new Fog(BACKGROUND);

    constructor(private readonly canvas: HTMLCanvasElement) {
        this.camera.up.set(0, 0, 1);
        this.camera.position.set(5, -12, 8);
        this.orbit = new OrbitControls(this.camera, canvas);
        this.orbit.minDistance = 0.05;
        this.orbit.keyPanSpeed = 30;
        this.orbit.keyRotateSpeed = 10;
        this.orbit.listenToKeyEvents(canvas);

        const sky = new HemisphereLight("#ffffff", "#3a4152", 1.6);
        sky.position.copy(this.camera.up);
        const sun = new DirectionalLight("#ffffff", 1.6);
        sun.position.set(-2, -3, 4);

        this.scene.background = BACKGROUND;
        this.scene.fog = this.fog;
        this.scene.add(sky, sun, this.grid);
    }

    /** Comes close enough to see all of the box, from the present direction. */
    frame(box: Box3, margin: number): void {
        if (box.isEmpty()) return;
        const { center, radius } = box.getBoundingSphere(new Sphere());
        const distance = Math.max(10, (margin * radius) / Math.sin(MathUtils.degToRad(this.camera.fov / 2)));
        this.camera.position.sub(this.orbit.target).setLength(distance).add(center);
        this.orbit.target.copy(center);
        this.orbit.update();
    }

    rayAt({ clientX, clientY }: MouseEvent): Ray {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        const caster = new Raycaster();
        this.camera.updateMatrixWorld();
        caster.setFromCamera(
            new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
            this.camera,
        );
        return caster.ray;
    }

    /** The depth range and the grid follow the zoom, so that a world of any size looks right. */
    adjust(): void {
        this.camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight;
        const distance = this.orbit.getDistance();
        this.camera.near = distance / 100;
        this.camera.far = distance * 1000;
        this.camera.updateProjectionMatrix();

        const reach = this.grid.follow(this.orbit.target, distance);
        this.fog.near = distance * 0.7;
        this.fog.far = Math.min(distance * 2.5, distance + 0.8 * reach);
    }
}
