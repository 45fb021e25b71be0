/** Follows the pointer from a press of the main button until it is let go, wherever it goes. */
export function followDrag(press: PointerEvent, onMove: (event: PointerEvent) => void, onEnd?: () => void): void {
    if (press.button !== 0) return;
    const element = press.target as HTMLElement;
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    function end() {
        dragging.abort();
        onEnd?.();
    }
    element.setPointerCapture(press.pointerId);
    element.addEventListener("pointermove", onMove, options);
    element.addEventListener("pointerup", end, options);
    element.addEventListener("pointercancel", end, options);
}

/** A hand is not quite still during a click. */
export function isClick(press: MouseEvent, now: MouseEvent): boolean {
    return Math.hypot(now.clientX - press.clientX, now.clientY - press.clientY) < 4;
}
