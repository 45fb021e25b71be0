import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const EXECUTABLE = process.env.TUTTI_PROGRAM ?? beside("../../../build/release/tutti");

/** The real program, on a copy of tests/project. */
export class Program {
    private readonly folder = mkdtempSync(join(tmpdir(), "tutti-page-"));
    private process?: ChildProcess;
    private port = "0";

    constructor() {
        cpSync(beside("../project"), this.folder, { recursive: true });
    }

    read(file: string): string {
        return readFileSync(join(this.folder, file), "utf8");
    }

    write(file: string, text: string): void {
        writeFileSync(join(this.folder, file), text);
    }

    replaceIn(file: string, old: string, replacement: string): void {
        const text = this.read(file);
        if (!text.includes(old)) throw new Error(`${file} lacks ${old}`);
        this.write(file, text.replace(old, replacement));
    }

    /** Gives the address that it prints. Each start after the first is on the same port. */
    async start(command: "edit" | "run" = "edit"): Promise<URL> {
        const portOption = command === "edit" ? "--port" : "--inspect";
        const child = spawn(EXECUTABLE, [command, this.folder, portOption, this.port]);
        this.process = child;
        let errors = "";
        child.stderr.on("data", (text) => (errors += String(text)));

        const address = await new Promise<URL>((resolve, reject) => {
            createInterface(child.stdout).on("line", (line) => {
                const found = /http:\/\/127\.0\.0\.1:\S+/.exec(line);
                if (found) resolve(new URL(found[0]));
            });
            child.on("error", reject).on("close", () => reject(new Error(`tutti ended early: ${errors}`)));
        });
        this.port = address.port;
        return address;
    }

    async kill(): Promise<void> {
        if (this.process?.kill("SIGKILL")) await once(this.process, "close");
    }

    async dispose(): Promise<void> {
        await this.kill();
        rmSync(this.folder, { recursive: true });
    }
}
