// A strict reader of the CBOR that docs/wire.md allows. It shares no code with the engine or its library.
const utf8 = new TextDecoder("utf-8", { fatal: true });
const SIMPLE = { 20: false, 21: true, 22: null, 23: undefined };

export function parseCbor(bytes) {
  let at = 0;
  const take = (count) => {
    if (at + count > bytes.length) throw new Error("The CBOR item is cut short");
    return bytes.slice(at, (at += count));
  };
  const item = () => {
    const [head] = take(1);
    const [major, info] = [head >> 5, head & 31];
    if (major === 7 && info in SIMPLE) return SIMPLE[info];
    if (major === 7 && info === 27) return new DataView(take(8).buffer).getFloat64(0);
    if (major > 5 || info > 27) throw new Error(`The CBOR head ${head} is not allowed`);
    const count = info < 24 ? info : take(1 << (info - 24)).reduce((sum, byte) => sum * 256 + byte, 0);
    if (major < 2) return major === 0 ? count : -1 - count;
    if (major < 4) return major === 2 ? take(count) : utf8.decode(take(count));
    if (major === 4) return Array.from({ length: count }, item);
    return Object.fromEntries(Array.from({ length: count }, () => [item(), item()]));
  };
  const value = item();
  if (at !== bytes.length) throw new Error("There is more than one CBOR item");
  return value;
}
