// The module that Emscripten makes, as far as this package uses it.
export interface FileSystem {
  mkdir(path: string): void;
  readdir(path: string): string[];
  writeFile(path: string, contents: string | Uint8Array | Uint8ClampedArray): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  symlink(target: string, path: string): void;
  mount(type: unknown, options: { blobs: { name: string; data: Blob }[] }, path: string): void;
  filesystems: { WORKERFS: unknown };
}

export interface Module {
  FS: FileSystem;
  tell(message: string): void;
  isCancelled(): boolean;
  _slidestar_answer(): void;
}

export default function createModule(settings: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Module>;
