// The server's routes. A failure is thrown as an Error with a message to show, and any `field` that was named.

async function ask(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(path, { ...post, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    if (!response) throw new Error("The server does not answer. Start `sparring serve` again: nothing here is lost.");
  }
  signal?.throwIfAborted();
  if (response.ok && answer) return answer;
  const { field, message } = answer?.error ?? { message: `The server's answer (${response.status}) cannot be read.` };
  const place = field?.replace(/^(state|text|base64|body)(\.|$)/, "");
  throw Object.assign(new Error(place ? `${place}: ${message}` : message), { field });
}

export const agents = async () => (await ask("/v1/agents")).agents;
export const encounters = async () => (await ask("/v1/encounters")).encounters;
export const encounter = async (name, signal) => (await ask(`/v1/encounters/${name}`, null, signal)).state;
export const schemas = async () => (await ask("/openapi.json")).components.schemas;

export const step = (request, signal) => ask("/v1/step", request, signal);
export const move = async (state, agent, signal) => (await ask("/v1/move", { state, agent }, signal)).move;
export const advice = async (state, signal) => (await ask("/v1/advice", { state }, signal)).advice;

// An upload is `{text}` or `{base64}`.
export const parse = async (upload, signal) => (await ask("/v1/parse", upload, signal)).state;
export const replay = async (upload, signal) => (await ask("/v1/replay", upload, signal)).replay;
export const characters = (upload, ruleset, signal) => ask("/v1/import", { ...upload, ruleset }, signal);
