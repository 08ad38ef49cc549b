// Plays a whole fight over HTTP, with nothing but Node 18 or later. Start `sparring serve`, then:
//
//   node examples/http_client.mjs [ADDRESS] [ENCOUNTER] [SEED]

const [address = "http://127.0.0.1:8000", encounter = "exalted/duel", seed] = process.argv.slice(2);
const agents = ["tactician", "trained"]; // Who plays each side.

async function post(route, body) {
  const response = await fetch(new URL(`/v1/${route}`, address), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.error.field}: ${answer.error.message}`);
  return answer;
}

async function step(request) {
  const fight = await post("step", request);
  for (const event of fight.events) console.log(event.text);
  return fight;
}

async function play() {
  // A seed is needed only once: from here on, the state carries its own dice.
  let fight = await step({ state: encounter, seed: seed && Number(seed) });
  while (fight.decision) {
    // Your own front end would let a player pick from `fight.moves` here.
    const { move } = await post("move", { state: fight.state, agent: agents[fight.decision.side] });
    fight = await step({ state: fight.state, move: move.id });
  }
  console.log(fight.winner === null ? "Result: a draw" : `Result: ${agents[fight.winner]} wins`);
}

play().catch((error) => {
  console.error(error.cause ? `Nothing answers at ${address}. Start \`sparring serve\`.` : error.message);
  process.exitCode = 1;
});
