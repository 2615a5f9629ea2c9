// Fetches and starts the WebAssembly module, which needs almost nothing of its host.
import { attach, bytes, m, renewViews } from './memory.js';
import { callbacks } from './native.g.js';

export interface InitOptions {
  /** Where traceur.wasm is, or its bytes, or the compiled module. By default it lies beside this file. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
  /** Called as it downloads, with the bytes so far. `total` is 0 if the server does not say. */
  onProgress?: (loaded: number, total: number) => void;
}

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(file: URL): Promise<BufferSource> };
}

const WASI_NOT_SUPPORTED = 52;
let loading: Promise<void> | null = null;

/** Loads the library, once for each page, worker or process. After a failure it may be called again. */
export function init(options: InitOptions = {}): Promise<void> {
  loading ??= start(options).catch((error: unknown) => {
    loading = null;
    throw error;
  });
  return loading;
}

async function start({ wasm = new URL('./traceur.wasm', import.meta.url), onProgress }: InitOptions): Promise<void> {
  const source = typeof wasm === 'string' || wasm instanceof URL ? await download(wasm, onProgress) : wasm;
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  const instance = await WebAssembly.instantiate(module, {
    callbacks,
    env: { emscripten_notify_memory_growth: renewViews },
    wasi_snapshot_preview1: systemCalls(),
  });
  attach(instance.exports);
}

async function download(url: string | URL, onProgress: InitOptions['onProgress']): Promise<BufferSource> {
  const node = (globalThis as { process?: NodeProcess }).process;
  if (node && String(url).startsWith('file:')) return node.getBuiltinModule('node:fs/promises').readFile(new URL(url));
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`could not load ${String(url)}: status ${response.status}`);
  // The length of a compressed response is not that of its bytes.
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.(loaded, total);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** What the C++ run time asks for. It has no environment and no files. */
function systemCalls(): WebAssembly.ModuleImports {
  const known: WebAssembly.ModuleImports = {
    environ_sizes_get(count: number, size: number) {
      bytes.fill(0, count, count + 4).fill(0, size, size + 4);
      return 0;
    },
    environ_get: () => 0,
    clock_time_get(_clock: number, _precision: bigint, nanoseconds: number) {
      m.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    proc_exit(status: number) {
      throw new Error(`Traceur stopped with status ${status}`);
    },
  };
  return new Proxy(known, { get: (calls, name: string) => calls[name] ?? (() => WASI_NOT_SUPPORTED) });
}
