import { expect } from "@playwright/test";
import { type Inspector, SCENE, test } from "./support/inspector";

const RUNNING = "scenes/running.toml";

async function letFramesPass(inspector: Inspector): Promise<void> {
    const frame = inspector.page.getByText(/^frame \d+$/);
    for (let updates = 0; updates < 3; updates++) await expect(frame).not.toHaveText(await frame.innerText());
}

test("play is stepped, resumed, paused and stopped, and leaves the scene as it was", async ({ inspector }) => {
    await inspector.open(RUNNING);
    await inspector.select("walker");
    await inspector.press("F10", "F10");
    await expect(inspector.state).toHaveText("Paused");
    await expect(inspector.box("steps")).toHaveValue("2");
    await inspector.press("Control+Enter");
    await expect(inspector.state).toHaveText("Playing");
    await expect(inspector.box("steps")).toHaveValue(/\d\d/);
    await inspector.button("Pause").click();
    await expect(inspector.state).toHaveText("Paused");
    await inspector.press("Control+Shift+Enter");
    await expect(inspector.state).toHaveText("Editing");
    await expect(inspector.box("steps")).toHaveValue("0");
    await expect(inspector.unsavedMark).toBeHidden();
});

test("what is tuned in play is dropped or kept, as the user chooses", async ({ inspector }) => {
    await inspector.open();
    await inspector.select("guard");
    for (const [choice, speed] of Object.entries({ Discard: "3.5", Keep: "12.5" })) {
        await inspector.button("Play").click();
        await expect(inspector.state).toHaveText("Playing");
        await inspector.type("speed", "12.5");
        await inspector.button("Stop").click();
        await inspector.answer(choice);
        await expect(inspector.state).toHaveText("Editing");
        await expect(inspector.box("speed")).toHaveValue(speed);
    }
    expect(await inspector.save()).toContain("speed = 12.5");
});

test("a running game's values and nodes stream in, and do not disturb typing", async ({ inspector, page }) => {
    await inspector.open(RUNNING, "run");
    await expect(inspector.button("Save")).toBeHidden();
    await inspector.select("walker");
    const steps = inspector.box("steps");
    await steps.focus();
    await letFramesPass(inspector);
    await page.keyboard.type("-90");
    await letFramesPass(inspector);
    await page.keyboard.type("0000");
    await expect(steps).toHaveValue("-900000");
    await inspector.press("Enter");
    await expect(steps).toHaveValue(/^-89\d{4}$/);

    await inspector.row("walker").getByText("walker").click();
    await page.getByRole("checkbox", { name: "has_pet" }).check();
    await expect(inspector.row("walker")).toHaveAttribute("aria-expanded", "false");
    await page.getByRole("tree").press("ArrowRight");
    await expect(inspector.row("pet")).toBeVisible();
    await page.getByRole("checkbox", { name: "has_pet" }).uncheck();
    await expect(inspector.row("pet")).toBeHidden();
});

test("the log is filtered, and leads from an error to its stack and node", async ({ inspector, program, page }) => {
    const faulty =
        'function M:fire() error("no ammo") end\nfunction M:begin() print("ready") self:fire() end\nreturn M';
    program.replaceIn("scripts/guard.lua", "return M", faulty);
    await inspector.open();
    await inspector.press("F10");
    await page.getByRole("searchbox", { name: "Filter the log" }).fill("guard");
    await expect(inspector.logLines).toHaveText([/ready/, /no ammo/]);
    await inspector.button("Show info lines").click();
    await expect(inspector.logLines).toHaveText([/no ammo/]);

    await inspector.logLines.click();
    await expect(page.getByRole("complementary")).toContainText(/guard\.lua:8.*fire.*guard\.lua:9/s);
    await inspector.button("Select level/guard").click();
    await inspector.expectSelected("guard");
});

test("a frame shows its waves, and which scripts cost most and had to wait", async ({ inspector, program, page }) => {
    const script = (body: string) =>
        `local M = {}\nM.count = 0\nM.other = Node\nfunction M:tick() ${body} end\nreturn M\n`;
    program.write("scripts/heavy.lua", script("local start = os.clock() repeat until os.clock() > start + 0.001"));
    program.write("scripts/giver.lua", script("self.other.count = self.other.count + 1"));
    program.write(
        SCENE,
        `[[node]]\nname = "level"\n[[node]]\nname = "heavy"\ncount = 50\nscripts = ["scripts/heavy.lua"]
         [[node]]\nname = "giver"\ncount = 600\nscripts = ["scripts/giver.lua"]\nvars = { other = "node://root/heavy_1" }`,
    );
    await inspector.open();
    await page.getByRole("tab", { name: "Frames" }).click();
    await inspector.press("F10");

    const costs = page.getByRole("table", { name: "Costliest scripts" }).locator("tbody tr");
    await expect(costs.first().locator("> *")).toHaveText(["heavy.lua", /ms/, "50", "0"]);
    await expect(costs.filter({ hasText: "giver.lua" }).getByRole("cell").last()).toHaveText(/^[1-9]/);
    await expect(page.getByRole("list", { name: "Waves" })).toContainText("tick");
    await expect(page.getByRole("img", { name: /Times of the last [1-9]/ })).toBeVisible();
});
