import { connectionProblem } from "./state/connection";
import { notice } from "./state/notices";
import { status } from "./state/status";
import { overwriteFile, revertToFile } from "./state/workspace";
import { Button, IconButton } from "./widgets/button";
import { Icon } from "./widgets/icon";

export function Banners() {
    if (connectionProblem.value !== null) {
        return (
            <div class="banner error" role="alert">
                <Icon name="error" />
                <p>
                    <b>Reconnecting…</b> {connectionProblem.value}
                </p>
            </div>
        );
    }
    if (!status.value?.conflict) return null;
    return (
        <div class="banner warning" role="alert">
            <Icon name="warning" />
            <p>
                <b>{status.value.scene} has changed on disk</b>, and you have unsaved edits.
            </p>
            <Button onClick={revertToFile}>Load the file</Button>
            <Button onClick={overwriteFile}>Overwrite the file</Button>
        </div>
    );
}

export function Notice() {
    if (notice.value === null) return null;
    return (
        <div class="notice banner error" role="alert">
            <Icon name="error" />
            <p>{notice.value}</p>
            <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = null)} />
        </div>
    );
}
