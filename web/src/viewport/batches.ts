// Many things of one kind, each drawn with a single call. They are refilled between `begin` and `end`.
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    Group,
    InstancedMesh,
    type Material,
    Matrix4,
    Points,
    PointsMaterial,
    type Quaternion,
    type Vector3,
} from "three";

const matrix = new Matrix4();

export class Solids extends Group {
    private mesh: InstancedMesh;
    private used = 0;

    constructor(geometry: BufferGeometry, material: Material) {
        super();
        this.mesh = this.allocate(geometry, material, 64);
    }

    begin(): void {
        this.used = 0;
    }

    push(position: Vector3, rotation: Quaternion, size: Vector3, color: Color): void {
        if (this.used === this.mesh.instanceMatrix.count) this.grow();
        this.mesh.setMatrixAt(this.used, matrix.compose(position, rotation, size));
        this.mesh.setColorAt(this.used++, color);
    }

    end(): void {
        this.mesh.count = this.used;
        this.visible = this.used > 0;
        this.mesh.instanceMatrix.needsUpdate = true;
        if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
    }

    private allocate(geometry: BufferGeometry, material: Material | Material[], capacity: number): InstancedMesh {
        const mesh = new InstancedMesh(geometry, material, capacity);
        mesh.frustumCulled = false;
        this.clear().add(mesh);
        return mesh;
    }

    private grow(): void {
        const old = this.mesh;
        this.mesh = this.allocate(old.geometry, old.material, 2 * this.used);
        const color = new Color();
        for (let index = 0; index < this.used; index++) {
            this.mesh.setMatrixAt(index, old.getMatrixAt(index, matrix));
            this.mesh.setColorAt(index, old.getColorAt(index, color));
        }
        old.dispose();
    }
}

export class Dots extends Points {
    private positions = new BufferAttribute(new Float32Array(), 3);
    private colors = this.positions;
    private used = 0;

    constructor() {
        super(
            new BufferGeometry(),
            new PointsMaterial({ size: 2, sizeAttenuation: false, vertexColors: true, fog: false }),
        );
        this.frustumCulled = false;
    }

    begin(most: number): void {
        this.used = 0;
        if (most <= this.positions.count) return;
        this.positions = new BufferAttribute(new Float32Array(2 * 3 * most), 3);
        this.colors = this.positions.clone();
        this.geometry.dispose();
        this.geometry = new BufferGeometry()
            .setAttribute("position", this.positions)
            .setAttribute("color", this.colors);
    }

    push({ x, y, z }: Vector3, { r, g, b }: Color): void {
        this.positions.setXYZ(this.used, x, y, z);
        this.colors.setXYZ(this.used++, r, g, b);
    }

    end(): void {
        this.visible = this.used > 0;
        this.geometry.setDrawRange(0, this.used);
        this.positions.needsUpdate = this.colors.needsUpdate = true;
    }
}
