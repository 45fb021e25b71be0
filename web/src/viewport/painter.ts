import { type Camera, type Scene, WebGLRenderer } from "three";
import { sleep } from "../api/refresher";

const POLL_MS = 2;

/**
 * Paints out of sight, and shows a picture only once it is done. The browser would hold up the whole page for a
 * canvas in sight, and without a graphics card one picture may take a second.
 */
export class Painter {
    private readonly renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1), antialias: true });
    private readonly gl = this.renderer.getContext() as WebGL2RenderingContext & { canvas: OffscreenCanvas };

    /** Throws if there is no WebGL. */
    constructor(private readonly canvas: HTMLCanvasElement) {}

    get hasGraphicsCard(): boolean {
        const name = this.gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? this.gl.RENDERER;
        return !/swiftshader|llvmpipe|software|basic render/i.test(String(this.gl.getParameter(name)));
    }

    async paint(scene: Scene, camera: Camera): Promise<void> {
        const { gl, canvas } = this;
        const width = Math.ceil(canvas.clientWidth * devicePixelRatio) || 1;
        const height = Math.ceil(canvas.clientHeight * devicePixelRatio) || 1;
        if (width !== gl.canvas.width || height !== gl.canvas.height) this.renderer.setSize(width, height, false);
        this.renderer.render(scene, camera);

        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        gl.flush();
        while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await sleep(POLL_MS);
        gl.deleteSync(fence);
        canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(gl.canvas.transferToImageBitmap());
    }
}
