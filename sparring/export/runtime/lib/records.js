// Objects whose properties read and write the bytes of the engine's records, by the layouts in game.json.

const ACCESS = { bool: "Uint8", int8: "Int8", int16: "Int16", int32: "Int32", int64: "BigInt64", float64: "Float64" };
const BYTES = { bool: 1, int8: 1, int16: 2, int32: 4, int64: 8, float64: 8 };
const classes = new WeakMap();

// A field that is an array gives an object with `get(index)`, and for numbers, `set(index, value)`.
export function view(layout, data, start = 0) {
  if (!classes.has(layout)) classes.set(layout, classFor(layout));
  return new (classes.get(layout))(data, start);
}

export function viewOfBytes(layout, bytes) {
  return view(layout, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
}

export function decoded(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

function classFor(layout) {
  class Record {
    constructor(data, start) {
      [this.data, this.start] = [data, start];
    }
  }
  for (const [name, { offset, length, record, type }] of Object.entries(layout.fields)) {
    const [getter, setter, size] = [`get${ACCESS[type]}`, `set${ACCESS[type]}`, record?.size ?? BYTES[type]];
    const read = ({ data, start }, index) =>
      record ? view(record, data, start + offset + index * size) : data[getter](start + offset + index * size, true);
    const write = ({ data, start }, index, value) =>
      data[setter](start + offset + index * size, type === "int64" ? BigInt(value) : Number(value), true);
    Object.defineProperty(Record.prototype, name, {
      get() {
        return length
          ? { get: (index) => read(this, index), set: (index, to) => write(this, index, to) }
          : read(this, 0);
      },
      set(value) {
        write(this, 0, value);
      },
    });
  }
  return Record;
}
