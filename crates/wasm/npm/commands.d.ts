// What `crates/wasm` exports with its feature `commands`.

export default function init(from: { module_or_path: unknown }): Promise<unknown>;
export function progress(): number | undefined;
export function step(): Uint8Array | undefined;
export function run(
  command: string,
  flags: string,
  file: Uint8Array | undefined,
): { exit_code: 0 | 1 | 2; text: string; notes: string; free(): void } | undefined;
