import { expect } from "@playwright/test";
import { SCENE, test } from "./support/inspector";

test("nodes are added, renamed, moved and removed, and all of it is undone", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("guard");
    await inspector.button("Add a child").click();
    await inspector.choose("prefabs/tower.toml");
    await inspector.expectSelected("tower");
    await expect(inspector.properties).toContainText("from prefab");

    await inspector.row("tower").getByText("tower").dblclick();
    await inspector.type("New name", "keep");
    await inspector.row("keep").dragTo(inspector.row("camp"));
    await expect(inspector.rowNames).toHaveText(["level", "guard", "camp", "tent", "keep", "sampler"]);
    await inspector.select("guard");
    await inspector.button("Remove").click();
    await inspector.expectSelected("camp");

    const saved = await inspector.save();
    expect(saved).toMatch(/name = "keep"[^[]*parent = "camp"/);
    expect(saved).not.toContain('"guard"');

    await inspector.press("Control+z", "Control+z", "Control+z", "Control+z");
    await expect(inspector.rowNames).toHaveText(["level", "guard", "camp", "tent", "sampler"]);
});

test("scripts are attached, ordered and detached", async ({ inspector, page }) => {
    await inspector.open();
    await inspector.select("guard");
    await inspector.button("Attach a script").click();
    await expect(inspector.options).toHaveText(["scripts/sampler.lua", "scripts/walker.lua"]);
    await inspector.choose("scripts/walker.lua");
    await page.getByRole("region", { name: "walker.lua" }).getByRole("button", { name: "Run earlier" }).click();
    expect(await inspector.save()).toContain('scripts = ["scripts/walker.lua", "scripts/guard.lua"]');
    await page.getByRole("region", { name: "guard.lua" }).getByRole("button", { name: "Detach" }).click();
    expect(await inspector.save()).toContain('scripts = ["scripts/walker.lua"]');
});

test("a scene can be edited by keyboard alone", async ({ inspector, page }) => {
    async function tabTo(target: ReturnType<typeof inspector.box>) {
        await expect(target).toBeVisible();
        for (let presses = 0; presses < 40 && !(await target.evaluate((it) => it.matches(":focus"))); presses++) {
            await inspector.press("Tab");
        }
        await expect(target).toBeFocused();
    }
    async function pickByTyping(text: string) {
        await expect(page.getByRole("dialog")).toBeVisible();
        await page.keyboard.type(text);
        await inspector.press("Enter");
    }

    await inspector.open();
    await tabTo(page.getByRole("tree"));
    await inspector.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
    await inspector.expectSelected("tent");

    await inspector.press("a");
    await pickByTyping("node3d");
    await expect(inspector.box("position x")).toBeVisible();
    await expect(inspector.rows).toHaveCount(6);
    await inspector.press("F2");
    await page.keyboard.type("lamp");
    await inspector.press("Enter");
    await inspector.expectSelected("lamp");
    await inspector.press("m");
    await pickByTyping("guard");
    await expect(inspector.rowNames).toHaveText(["level", "guard", "lamp", "camp", "tent", "sampler"]);

    await inspector.press("End", "Delete");
    await expect(inspector.row("sampler")).toBeHidden();
    await inspector.press("/");
    await page.keyboard.type("lamp");
    await inspector.press("Enter");
    await inspector.expectSelected("lamp");
    await tabTo(inspector.box("position z"));
    await page.keyboard.type("2.5");
    expect(await inspector.save()).toMatch(/name = "lamp".*parent = "guard".*2\.5\]/s);
});

test("a long tree draws only the rows in sight, and is searched as a whole", async ({ inspector, page }) => {
    await inspector.open("scenes/crowd.toml");
    expect(await inspector.rows.count()).toBeLessThan(80);
    await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, tree.scrollHeight * 0.4));
    await expect(inspector.row("guard_2005")).toBeInViewport();
    await page.getByRole("tree").press("End");
    await expect(inspector.row("guard_5000")).toBeInViewport();

    await page.getByRole("searchbox", { name: "Search by name" }).fill("D_4321");
    await expect(inspector.rowNames).toHaveText(["crowd", "guard_4321"]);
    await inspector.press("Enter", "Escape");
    await expect(inspector.row("guard_4320")).toBeAttached();
    await expect(inspector.row("guard_4321")).toBeInViewport();
});

test("names, tooltips, values and log lines stay text", async ({ inspector, program, page }) => {
    const markup = "<img src=x onerror=alert(1)>";
    program.write(SCENE, `[[node]]\nname = "${markup}"\ntags = ["${markup}"]\nscripts = ["scripts/markup.lua"]\n`);
    program.write(
        "scripts/markup.lua",
        `local M = {}\n---${markup}\nM.text = "${markup}"\nfunction M:init() print(self.text) end\nreturn M\n`,
    );
    await inspector.open();
    await inspector.select(markup);
    await expect(inspector.box("text")).toHaveValue(markup);
    await expect(page.getByTitle(markup, { exact: true })).toHaveText("text");
    await inspector.logLines.filter({ hasText: markup }).click();
    await expect(page.getByRole("complementary")).toContainText(markup);
    await inspector.button("Add a child").click();
    await expect(page.getByRole("dialog")).toContainText(markup);
    await expect(page.locator("img")).toHaveCount(0);
});
