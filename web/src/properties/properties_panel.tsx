import type { NodeDetails } from "../api/types";
import { withoutScheme } from "../state/catalog";
import { selectedId, selectedNode } from "../state/selection";
import { mode, scene } from "../state/status";
import { openScene } from "../state/workspace";
import { typeIcon } from "../tree/structure";
import { Icon } from "../widgets/icon";
import { withCommas } from "../widgets/text";
import { Checkbox } from "./control";
import { PropertyList } from "./property_list";
import { ScriptCards } from "./script_cards";
import { useEdit } from "./use_edit";

export function PropertiesPanel() {
    const node = selectedNode.value;
    return (
        <section class="panel properties" aria-label="Properties" aria-busy={(node?.id ?? null) !== selectedId.value}>
            <header>
                <h2>Properties</h2>
            </header>
            <div class="scroller">
                {node ? <NodeProperties key={node.id} node={node} /> : <p class="empty">Select a node to tune it.</p>}
            </div>
        </section>
    );
}

function NodeProperties({ node }: { node: NodeDetails }) {
    return (
        <>
            <Identity node={node} />
            <fieldset disabled={node.locked !== null}>
                {node.fields.length > 0 && (
                    <section class="card" aria-label={node.type}>
                        <header>
                            <Icon name={typeIcon(node.type)} />
                            <h3>{node.type}</h3>
                        </header>
                        <PropertyList owner={{ node: node.id, copies: node.copies }} properties={node.fields} />
                    </section>
                )}
                <ScriptCards node={node} />
            </fieldset>
        </>
    );
}

function Identity({ node }: { node: NodeDetails }) {
    const [enabled, setEnabled] = useEdit({ node: node.id, path: "enabled" }, node.enabled);
    const prefab = node.prefab === null ? null : withoutScheme(node.prefab);
    return (
        <div class="identity">
            <fieldset disabled={node.locked !== null}>
                <Checkbox label="Enabled" value={enabled} onChange={setEnabled} />
                <h3>{node.name}</h3>
            </fieldset>
            <p class="detail">{node.path}</p>
            <div class="chips">
                <span class="chip">{node.type}</span>
                {node.copies !== null && <span class="chip">one of {withCommas(node.copies)}</span>}
                {node.scripts.length > 0 && node.lane !== null && <span class="chip">lane {node.lane}</span>}
                {node.tags.map((tag) => (
                    <span key={tag} class="chip">
                        #{tag}
                    </span>
                ))}
                {prefab !== null && prefab !== scene.value && (
                    <button
                        class="chip"
                        title="Open this prefab"
                        disabled={mode.value !== "editor"}
                        onClick={() => void openScene(prefab)}
                    >
                        <Icon name="prefab" />
                        {prefab}
                    </button>
                )}
            </div>
            {node.locked !== null && (
                <p class="note">
                    <Icon name="lock" />
                    {node.locked}
                </p>
            )}
        </div>
    );
}
