import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Program } from "./program";

export const SCENE = "scenes/main.toml";

/** The page, as a user finds things on it: by role and name. */
export class Inspector {
    constructor(
        readonly page: Page,
        private readonly program: Program,
    ) {}

    async open(scene = SCENE, command?: "edit" | "run"): Promise<void> {
        this.program.write("tutti.toml", `main_scene = "${scene}"\n`);
        await this.page.goto((await this.program.start(command)).href);
        await expect(this.rows.first()).toBeVisible();
    }

    get rows(): Locator {
        return this.page.getByRole("treeitem");
    }

    get rowNames(): Locator {
        return this.rows.locator(".name");
    }

    get properties(): Locator {
        return this.page.getByRole("region", { name: "Properties" });
    }

    get state(): Locator {
        return this.page.getByRole("status");
    }

    get logLines(): Locator {
        return this.page.getByRole("listbox", { name: "Log" }).getByRole("option");
    }

    get options(): Locator {
        return this.page.getByRole("dialog").getByRole("option").locator(".name");
    }

    get unsavedMark(): Locator {
        return this.page.getByText("unsaved", { exact: true });
    }

    row(name: string): Locator {
        return this.page.getByRole("treeitem", { name, exact: true });
    }

    box(name: string): Locator {
        return this.page.getByRole("textbox", { name, exact: true });
    }

    button(name: string): Locator {
        return this.page.getByRole("button", { name, exact: true });
    }

    async select(name: string): Promise<void> {
        await this.row(name).click();
        await this.expectSelected(name);
    }

    async expectSelected(name: string): Promise<void> {
        await expect(this.properties.getByRole("heading", { level: 3 }).first()).toHaveText(name);
        await expect(this.row(name)).toHaveAttribute("aria-selected", "true");
    }

    async type(name: string, text: string): Promise<void> {
        await this.box(name).fill(text);
        await this.box(name).press("Enter");
    }

    /** In the open picker. */
    async choose(option: string): Promise<void> {
        await this.options.getByText(option, { exact: true }).click();
    }

    async answer(choice: string): Promise<void> {
        await this.page.getByRole("dialog").getByRole("button", { name: choice }).click();
    }

    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** From the middle of an element. */
    async drag(element: Locator, right: number, down = 0): Promise<void> {
        await element.hover();
        const box = await element.boundingBox();
        if (!box) throw new Error("there is nothing to drag");
        await this.page.mouse.down();
        await this.page.mouse.move(box.x + box.width / 2 + right, box.y + box.height / 2 + down, { steps: 4 });
        await this.page.mouse.up();
    }

    /** Gives the scene file's text. */
    async save(scene = SCENE): Promise<string> {
        const saved = this.page.waitForResponse(/api\/save/);
        await this.press("Control+s");
        expect((await saved).ok()).toBe(true);
        await expect(this.unsavedMark).toBeHidden();
        return this.program.read(scene);
    }
}

function withoutWebGl(): void {
    OffscreenCanvas.prototype.getContext = () => null;
}

/** Every test also fails if the page throws, breaks its content security policy, or asks another origin for anything. */
export const test = base.extend<{ program: Program; inspector: Inspector; webGl: boolean }>({
    // Drawing in software is slow, so only the tests that look at the 3D view have it.
    webGl: [false, { option: true }],

    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    program: async ({}, provide) => {
        const program = new Program();
        await provide(program);
        await program.dispose();
    },

    inspector: async ({ page, program, webGl }, provide) => {
        const faults: string[] = [];
        const origins = new Set<string>();
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
        page.on("request", (request) => origins.add(new URL(request.url()).origin));
        if (!webGl) await page.addInitScript(withoutWebGl);

        await provide(new Inspector(page, program));

        expect(faults).toEqual([]);
        expect([...origins]).toEqual([new URL(page.url()).origin]);
    },
});
