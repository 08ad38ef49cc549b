// An exported policy under onnxruntime-web. Nothing here is particular to Node: a browser can import it too.

import * as ort from "onnxruntime-web";

ort.env.wasm.numThreads = 1; // One decision is too small to share out.

/** From the bytes of policy.onnx, a function that answers one decision. */
export async function loadPolicy(bytes, maskType = "int8") {
  const session = await ort.InferenceSession.create(bytes);
  return async (observation, mask) => {
    const outputs = await session.run({
      observation: new ort.Tensor("float32", Float32Array.from(observation), [1, observation.length]),
      mask: new ort.Tensor(maskType, (maskType === "int8" ? Int8Array : Float32Array).from(mask), [1, mask.length]),
    });
    const probabilities = outputs.probabilities.data;
    // The first of equals, as in Python.
    const action = probabilities.indexOf(Math.max(...probabilities));
    return { action, probabilities, value: outputs.value.data[0] };
  };
}

/** What an action means. `slots` holds the fighters' ids: the decider, then its allies, then its enemies. */
export function decode(manifest, action, slots) {
  const verb = manifest.verbs[Math.floor(action / slots.length)];
  return { verb, target: manifest.targeted_verbs.includes(verb) ? slots[action % slots.length] : null };
}
