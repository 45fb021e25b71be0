import type { NodeDetails } from "../api/types";
import { withoutScheme } from "../state/catalog";
import { command } from "../state/commands";
import { mode } from "../state/status";
import { Button, IconButton } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { pickFile } from "../widgets/picker";
import { swapped } from "./array_control";
import { PropertyList } from "./property_list";

export function ScriptCards({ node: { id, copies, scripts } }: { node: NodeDetails }) {
    const paths = scripts.map(({ path }) => withoutScheme(path));
    const isEditable = mode.value === "editor";
    const isOwn = (index: number) => scripts[index]?.inherited === false;
    const setScripts = (scripts: string[]) => command("scripts", { node: id, scripts });

    async function attach() {
        const script = await pickFile("Attach a script", "Script", paths);
        if (script) await setScripts([...paths, script]);
    }

    return (
        <>
            {scripts.map(({ path, inherited, loaded, variables }, index) => (
                <section key={`${index} ${path}`} class="card" aria-label={path}>
                    <header>
                        <Icon name="script" />
                        <h3 title={path}>{path}</h3>
                        {inherited && <span class="chip">from prefab</span>}
                        {isEditable && !inherited && (
                            <>
                                <IconButton
                                    icon="up"
                                    label="Run earlier"
                                    disabled={!isOwn(index - 1)}
                                    onClick={() => setScripts(swapped(paths, index, index - 1))}
                                />
                                <IconButton
                                    icon="down"
                                    label="Run later"
                                    disabled={!isOwn(index + 1)}
                                    onClick={() => setScripts(swapped(paths, index, index + 1))}
                                />
                                <IconButton
                                    icon="trash"
                                    label="Detach"
                                    onClick={() => setScripts(paths.toSpliced(index, 1))}
                                />
                            </>
                        )}
                    </header>
                    {!loaded && <p class="note error">It is missing or has an error; the log says which.</p>}
                    {loaded && variables.length === 0 && <p class="note">It exports no variables.</p>}
                    <PropertyList owner={{ node: id, script: index, copies }} properties={variables} />
                </section>
            ))}
            {isEditable && (
                <footer>
                    <Button onClick={attach}>
                        <Icon name="add" />
                        Attach a script
                    </Button>
                </footer>
            )}
        </>
    );
}
