// What the build makes of `src/worker`.

export default function start(): Promise<unknown>;
export function answer(request: string, send: (reply: string) => void): void;
