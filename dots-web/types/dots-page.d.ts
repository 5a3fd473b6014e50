// What the build makes of `src/page`.

export default function start(): Promise<unknown>;
