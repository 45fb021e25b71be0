import { Button } from "./button";
import { showModal } from "./modal";

/** Does what the user chooses. Cancel comes first and has the focus, so that a stray key loses nothing. */
export async function askUser<Result>(
    title: string,
    text: string,
    choices: Record<string, () => Promise<Result>>,
): Promise<Result | null> {
    const chosen = await showModal<() => Promise<Result>>(title, (answer) => (
        <div class="question">
            <p>{text}</p>
            <footer>
                <Button onClick={() => answer(null)}>Cancel</Button>
                {Object.entries(choices).map(([label, perform]) => (
                    <Button key={label} onClick={() => answer(perform)}>
                        {label}
                    </Button>
                ))}
            </footer>
        </div>
    ));
    return chosen && chosen();
}
