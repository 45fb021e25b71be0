import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const chromium = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
if (!chromium) throw new Error("The inspector's tests need chromium on the PATH.");

export default defineConfig({
    testDir: "tests",
    outputDir: "../build/playwright",
    forbidOnly: true,
    fullyParallel: true,
    workers: 2,
    reporter: "list",
    timeout: 120_000,
    expect: { timeout: 20_000 },
    use: {
        viewport: { width: 1100, height: 700 },
        actionTimeout: 20_000,
        screenshot: "only-on-failure",
        launchOptions: { executablePath: chromium, args: ["--enable-unsafe-swiftshader"] },
    },
});
