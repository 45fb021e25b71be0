import { expect } from "@playwright/test";
import { test } from "./support/inspector";

/** The background and the grid stay below 60. */
function brightnessInTheMiddle(canvas: HTMLCanvasElement): number {
    const context = document.createElement("canvas").getContext("2d");
    context?.drawImage(canvas, -200, -200, 401, 401);
    return Math.max(...(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? []));
}

test.describe("with WebGL", () => {
    test.use({ webGl: true });

    test("a node is selected by a click and moved by a drag, and orbiting moves none", async ({ inspector, page }) => {
        const view = page.getByRole("application", { name: "3D view" });
        const poses = page.waitForResponse(/api\/poses/);
        await inspector.open();
        await (await poses).finished();

        await inspector.select("camp");
        await inspector.press("f");
        await inspector.select("level");
        await inspector.drag(view, 30, 10);
        await expect(inspector.unsavedMark).toBeHidden();

        await expect.poll(() => view.evaluate(brightnessInTheMiddle)).toBeGreaterThan(60);

        await view.click();
        await inspector.expectSelected("camp");
        await inspector.drag(view, 80);
        await expect(inspector.box("position x")).toHaveValue(/^[45]\.\d/);
        await expect(inspector.box("position z")).toHaveValue("0");
        await inspector.press("Control+z");
        await expect(inspector.box("position x")).toHaveValue("4");
        await expect(inspector.unsavedMark).toBeHidden();

        await view.click({ position: { x: 10, y: 10 } });
        await expect(inspector.properties).toContainText("Select a node");
    });
});

test("without WebGL the 3D view says so", async ({ inspector, page }) => {
    await inspector.open();
    await expect(page.getByRole("region", { name: "3D view" })).toContainText("needs WebGL");
});
