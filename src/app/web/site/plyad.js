// Plyad in WebAssembly, for a worker or for Node. The other end is `app/worker.rs`.

/**
 * Starts an engine, and returns a function that carries out commands, one to a line. That function
 * returns once they are answered, so a page should call it in a worker.
 * @param {WebAssembly.Module} module the compiled `plyad.wasm`
 * @param {(line: string) => void} onLine gets each line of the replies, as soon as it is known
 * @param {() => boolean} wantsStop is asked often during a search
 * @returns {(commands: string) => void}
 */
export function startEngine(module, onLine, wantsStop = () => false) {
  const [encoder, decoder, origin] = [new TextEncoder(), new TextDecoder(), performance.timeOrigin];
  let command = new Uint8Array();
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytes = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const worker = {
    now: () => origin + performance.now(),
    read_command: (start) => bytes(start, command.length).set(command),
    reply: (start, length) => onLine(decoder.decode(bytes(start, length))),
    wants_stop: wantsStop,
    fail: (start, length) => {
      throw new Error(decoder.decode(bytes(start, length)));
    },
  };
  const engine =
    /** @type {{ memory: WebAssembly.Memory, main: () => void, execute: (length: number) => void }} */ (
      new WebAssembly.Instance(module, { worker }).exports
    );
  engine.main();
  return (commands) => {
    command = encoder.encode(commands);
    engine.execute(command.length);
  };
}
