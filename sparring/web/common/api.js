// The server's routes. A failure is thrown as an Error with a message to show.

import { inPlainWords } from "./words.js";

const GONE = "The server does not answer. Start `sparring serve` again: nothing here is lost.";

let waiting = 0;

async function send(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    return await fetch(path, { ...post, signal });
  } catch {
    signal?.throwIfAborted();
    throw new Error(GONE);
  }
}

const refusal = ({ field, message }, body) => new Error(inPlainWords(field, message, body?.state));

async function answerIn(response, body, signal) {
  const answer = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (response.ok && answer) return answer;
  if (answer?.error) throw refusal(answer.error, body);
  throw new Error(`The server's answer (${response.status}) cannot be read.`);
}

async function ask(path, body, signal) {
  document.body.toggleAttribute("data-busy", ++waiting > 0);
  try {
    return await answerIn(await send(path, body, signal), body, signal);
  } finally {
    document.body.toggleAttribute("data-busy", --waiting > 0);
  }
}

export const status = () => ask("/v1/status");
export const agents = async () => (await ask("/v1/agents")).agents;
export const encounters = async () => (await ask("/v1/encounters")).encounters;
export const catalog = async (ruleset) => (await ask(`/v1/catalog/${ruleset}`)).fighters;
export const schemas = async () => (await ask("/openapi.json")).components.schemas;
export const preview = (state) => ask("/v1/preview", { state });

export const step = (request, signal) => ask("/v1/step", request, signal);
export const roll = (request, signal) => ask("/v1/roll", request, signal);
export const move = async (state, agent, signal) => (await ask("/v1/move", { state, agent }, signal)).move;
export const advice = async (state, signal) => (await ask("/v1/advice", { state }, signal)).advice;
export const controls = async (state, fighter) => (await ask("/v1/controls", { state, fighter })).controls;

// An upload is `{text}` or `{base64}`.
export const open = (upload, ruleset, signal) => ask("/v1/open", { ...upload, ruleset }, signal);

/** The findings. `onProgress` is told `{stage, played, of}` as they are worked out. */
export async function balance(request, onProgress, signal) {
  const response = await send("/v1/balance", { ...request, progress: true }, signal);
  if (!response.ok) return answerIn(response, request, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({}));
    signal.throwIfAborted();
    if (value === undefined) throw new Error(GONE);
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines.map((each) => JSON.parse(each))) {
      if (line.error) throw refusal(line.error, request);
      if (!line.progress) return line;
      onProgress(line.progress);
    }
  }
}
