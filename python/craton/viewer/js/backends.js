// Where a page's answers come from. `live` says whether Python is there to answer anything new.

/** Reads what page.py's `pack` wrote: a header's length, the header, and the buffers. */
function unpack(packed) {
  const length = new DataView(packed).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(packed, 4, length)));
  let offset = 4 + length;
  return header.map(({ sizes, ...answer }) => ({
    ...answer,
    views: sizes.map((size) => new Uint8Array(packed, (offset += size) - size, size)),
  }));
}

// Each answer is a copy, which the caller may keep and change.
function copyOf({ json, views }) {
  return { json: structuredClone(json), buffers: views.map((view) => view.slice().buffer) };
}

function keyOf(name, params) {
  const isObject = (value) => value?.constructor === Object;
  const sorted = (value) => Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]));
  return JSON.stringify([name, params ?? {}], (_, value) => (isObject(value) ? sorted(value) : value));
}

export function embeddedBackend(packed) {
  const answers = new Map(unpack(packed).map((answer) => [keyOf(answer.name, answer.params), answer]));
  return {
    live: false,
    async request(name, params) {
      const answer = answers.get(keyOf(name, params));
      if (!answer) throw new Error(`This saved page holds no answer to "${name}".`);
      return copyOf(answer);
    },
  };
}

export function httpBackend() {
  return {
    live: true,
    async request(name, params = {}) {
      const response = await fetch("/request", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ name, params }),
      }).catch(() => {
        throw new Error("Craton has stopped serving this page.");
      });
      if (!response.ok) throw new Error(await response.text());
      const [answer] = unpack(await response.arrayBuffer());
      if (answer.error) throw new Error(answer.error);
      return copyOf(answer);
    },
  };
}
