import { expect } from "@playwright/test";
import { SCENE, test } from "./support/inspector";

test("a tuned value survives edits of its script, saving and reopening", async ({ inspector, program, page }) => {
    const original = program.read(SCENE);
    await inspector.open();
    await inspector.select("guard");
    await inspector.type("speed", "7.25");
    await expect(inspector.unsavedMark).toBeVisible();

    program.replaceIn("scripts/guard.lua", "return M", "M.armour = 2\nreturn M");
    await expect(inspector.box("armour")).toHaveValue("2");
    await expect(inspector.box("speed")).toHaveValue("7.25");

    program.replaceIn("scripts/guard.lua", "return M", "return M M");
    await expect(inspector.logLines.filter({ hasText: /guard\.lua:\d/ })).toBeVisible();
    await expect(inspector.box("speed")).toHaveValue("7.25");
    program.replaceIn("scripts/guard.lua", "return M M", "return M");

    const saved = await inspector.save();
    expect(saved).toContain("speed = 7.25");
    expect(saved.replace(/.*speed.*\n/, "")).toBe(original);

    await program.kill();
    await page.goto((await program.start()).href);
    await inspector.select("guard");
    await expect(inspector.box("speed")).toHaveValue("7.25");
});

test("saving takes what is still being typed", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("guard");
    await inspector.box("speed").fill("9.5");
    expect(await inspector.save()).toContain("speed = 9.5");
});

test("a change on disk is overwritten or loaded only as the user chooses", async ({ inspector, program, page }) => {
    await inspector.open();
    await inspector.select("guard");
    await inspector.type("speed", "8.5");
    await expect(inspector.unsavedMark).toBeVisible();
    program.replaceIn(SCENE, '"sampler"', '"theirs"');
    await expect(page.getByRole("alert")).toContainText("has changed on disk");

    await inspector.press("Control+s");
    await inspector.answer("Cancel");
    expect(program.read(SCENE)).toContain("theirs");
    await inspector.press("Control+s");
    await inspector.answer("Overwrite the file");
    await expect(page.getByRole("alert")).toBeHidden();
    expect(program.read(SCENE)).toContain("speed = 8.5");
    expect(program.read(SCENE)).not.toContain("theirs");

    await inspector.type("speed", "2");
    await expect(inspector.unsavedMark).toBeVisible();
    program.replaceIn(SCENE, '"sampler"', '"theirs"');
    await inspector.button("Load the file").click();
    await expect(inspector.row("theirs")).toBeVisible();
    await inspector.select("guard");
    await expect(inspector.box("speed")).toHaveValue("8.5");
});

test("unsaved edits are not dropped without a warning", async ({ inspector, program, page }) => {
    await inspector.open();
    await inspector.select("guard");
    await inspector.type("speed", "8.5");
    await expect(inspector.unsavedMark).toBeVisible();

    const warning = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await warning).type()).toBe("beforeunload");
    await (await warning).dismiss();

    await inspector.press("Control+o");
    await inspector.choose("prefabs/tower.toml");
    await inspector.answer("Save first");
    await expect(inspector.rowNames).toHaveText(["tower"]);
    expect(program.read(SCENE)).toContain("speed = 8.5");

    await inspector.select("tower");
    await inspector.type("speed", "4.5");
    await inspector.button("Open").click();
    await inspector.choose(SCENE);
    await inspector.answer("Discard");
    await expect(inspector.row("level")).toBeVisible();
    expect(program.read("prefabs/tower.toml")).toContain("speed = 1.0");
});

test("the page finds its way back after a restart", async ({ inspector, program, page }) => {
    await inspector.open();
    await inspector.select("guard");
    await program.kill();
    await expect(page.getByRole("alert")).toContainText("Reconnecting");

    program.replaceIn(SCENE, 'name = "guard"', 'name = "new"\n\n[[node]]\nname = "guard"');
    await program.start();
    await expect(page.getByRole("alert")).toBeHidden();
    await expect(inspector.row("new")).toBeVisible();
    await inspector.expectSelected("guard");
    await inspector.type("speed", "6.5");
    expect(await inspector.save()).toContain("speed = 6.5");
});

test("a hidden tab lets go of its stream, and catches up when it is shown", async ({ inspector, program, page }) => {
    const setHidden = (value: boolean) =>
        page.evaluate((value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }, value);

    const stream = page.waitForResponse(/api\/events/);
    await inspector.open();
    const request = (await stream).request();
    const closed = page.waitForEvent("requestfailed", (failed) => failed === request);
    await setHidden(true);
    await closed;

    program.replaceIn(SCENE, '"sampler"', '"theirs"');
    await setHidden(false);
    await expect(inspector.row("theirs")).toBeVisible();
    await expect(page.getByRole("alert")).toBeHidden();
});
