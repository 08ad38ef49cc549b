// Changes who is in an encounter that has not been started. Each function returns a new state.

const MAX_ID = 76;

/** A newcomer whose id is taken gets a number after it. */
export function withFighters(state, side, newcomers) {
  const changed = structuredClone(state);
  const taken = new Set(state.sides.flatMap(({ fighters }) => fighters.map(({ id }) => id)));
  for (const fighter of newcomers) {
    let id = fighter.id;
    for (let number = 2; taken.has(id); number++) id = `${fighter.id.slice(0, MAX_ID)}_${number}`;
    taken.add(id);
    changed.sides[side].fighters.push({ ...fighter, id });
  }
  return changed;
}

export function withoutFighter(state, id) {
  const sides = state.sides.map((side) => ({ ...side, fighters: side.fighters.filter((fighter) => fighter.id !== id) }));
  return { ...state, sides };
}
