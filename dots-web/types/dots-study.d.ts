// What the build makes of `src/study`.

export default function start(): Promise<unknown>;
export function show(place: Element, fragment: string, onBoard: string): void;
export function hide(): void;
