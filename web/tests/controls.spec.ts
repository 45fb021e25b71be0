import { expect } from "@playwright/test";
import { test } from "./support/inspector";

test("variables stand in source order and in their groups", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("sampler");
    const names = "alert lives motto mood size offset facing tint target loot waits friends damage chance";
    await expect(inspector.properties.locator(".label")).toHaveText(names.split(" "));
    const group = inspector.properties.getByRole("group", { name: "combat" });
    await expect(group.getByRole("group", { name: "crits" }).getByRole("textbox")).toHaveValue("0.25");
    await inspector.select("guard");
    await expect(inspector.properties.getByTitle("Metres a second.")).toHaveText("speed");
});

test("each plain control sets its value", async ({ inspector, page }) => {
    await inspector.open();
    await inspector.select("sampler");
    await page.getByRole("checkbox", { name: "alert" }).check();
    await inspector.box("lives").press("ArrowUp");
    await inspector.type("motto", "hold fast");
    await page.getByRole("combobox", { name: "mood" }).selectOption("angry");
    await page.getByRole("combobox", { name: "size" }).selectOption("4");
    await expect(inspector.box("offset x")).toHaveValue("0.1");
    await inspector.type("offset y", "0.7");
    await page.getByLabel("tint", { exact: true }).fill("#ff0033");
    await inspector.type("combat/crits/chance", "0.5");

    const saved = (await inspector.save()).replaceAll(".0,", ",");
    for (const setting of [
        "alert = true",
        "lives = 4",
        'motto = "hold fast"',
        'mood = "angry"',
        "size = 4",
        "offset = [0.1, 0.7]",
        "tint = [1, 0, 0.2, 0.5]",
        "chance = 0.5",
    ]) {
        expect(saved).toContain(setting);
    }
});

test("a rotation keeps the angles as typed, and means by them what scripts do", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("sampler");
    await inspector.type("facing y", "120");
    await inspector.type("facing x", "30");
    await inspector.type("facing z", "50");
    await inspector.press("F10");
    await expect(inspector.logLines.filter({ hasText: "facing" })).toContainText("facing is off by 0.000");
    await expect(inspector.box("facing y")).toHaveValue("120");
});

test("pickers offer only what the marker accepts", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("sampler");
    await inspector.button("target: No Node3D").click();
    await expect(inspector.options).toHaveText(["level/guard", "level/camp"]);
    await inspector.choose("level/camp");
    await inspector.button("loot: No Data").click();
    await expect(inspector.options.filter({ hasText: /scenes|prefabs|scripts/ })).toHaveCount(0);
    await inspector.choose("data/loot.toml");
    expect(await inspector.save()).toMatch(/target = ".*camp".*loot = ".*data\/loot.toml"/s);

    await inspector.button("Unset loot").click();
    expect(await inspector.save()).not.toContain("loot.toml");
    await inspector.button("Go to target").click();
    await inspector.expectSelected("camp");
});

test("an array's items are added, set, ordered and removed", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("sampler");
    await inspector.button("Add to waits").click();
    await inspector.type("waits 3", "9.5");
    await inspector.button("Move waits 3 up").click();
    await inspector.button("Remove waits 1").click();
    await inspector.button("Add to friends").click();
    await inspector.choose("level/guard");
    const saved = await inspector.save();
    expect(saved).toContain("waits = [9.5, 2.5]");
    expect(saved).toMatch(/friends = \[".*guard"\]/);
});

test("one drag is one undo, and a changed value can be reset", async ({ inspector, page }) => {
    await inspector.open();
    await inspector.select("guard");
    const speed = inspector.box("speed");
    await expect(inspector.button("Reset speed")).toBeHidden();

    await inspector.drag(page.getByRole("slider", { name: "speed" }), 200);
    await expect(speed).toHaveValue("20");
    await inspector.drag(inspector.properties.locator(".grip").first(), 40);
    await expect(inspector.box("position x")).toHaveValue("1");
    await inspector.press("Control+z");
    await expect(inspector.box("position x")).toHaveValue("0");
    await expect(speed).toHaveValue("20");
    await inspector.press("Control+z");
    await expect(speed).toHaveValue("3.5");
    await inspector.press("Control+Shift+z");
    await expect(speed).toHaveValue("20");

    await inspector.button("Reset speed").click();
    await expect(speed).toHaveValue("3.5");
    await expect(inspector.button("Reset speed")).toBeHidden();
});

test("a value goes to one copy, or to all", async ({ inspector }) => {
    await inspector.open("scenes/crowd.toml");
    await inspector.select("guard_1");
    await inspector.type("speed", "6");
    await inspector.select("guard_2");
    await expect(inspector.box("speed")).toHaveValue("3.5");
    await inspector.type("speed", "8");
    await inspector.button("Apply speed to all 5,000 copies").click();
    await inspector.select("guard_3");
    await expect(inspector.box("speed")).toHaveValue("8");
});

test("a wrong value is refused with the reason, and one of the wrong type is shown", async ({ inspector, page }) => {
    await inspector.open();
    await inspector.select("sampler");
    await inspector.type("lives", "many");
    await expect(page.getByRole("alert")).toContainText('lives takes a number, not "many"');
    await inspector.type("lives", "2.5");
    await expect(page.getByRole("alert")).toContainText(/int/);
    await expect(inspector.box("lives")).toHaveValue("3");
    await expect(inspector.unsavedMark).toBeHidden();

    await inspector.press("F10");
    await expect(page.getByTitle("Declared as string")).toHaveText("7");
});
