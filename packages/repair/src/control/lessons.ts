/** Turns the outcomes of a search's tests into what each of its steps was worth. */
import type { Walk } from "./search.ts";
import { DIRECTIONS } from "./terrain.ts";
import { lineOf, type Place } from "./tree.ts";
import { type Lesson, lessonOf } from "./values.ts";

/** What a reward is still worth one move earlier. */
const DISCOUNT = 0.9;

/** The best reward at each place. A patch that gained counts where it edited, and any other for its focus. */
function rewardsOf({ attempts }: Walk): Map<Place, number> {
  const rewards = new Map<Place, number>();
  for (const { focus, edited, reward } of attempts)
    for (const place of reward > 0 ? edited : [focus]) rewards.set(place, Math.max(reward, rewards.get(place) ?? -1));
  return rewards;
}

function gainsBeneath(rewards: ReadonlyMap<Place, number>, children: readonly Place[]): number[] {
  return [...rewards].flatMap(([place, reward]) => {
    const moves = lineOf(place).findIndex((one) => children.includes(one));
    return moves < 0 ? [] : Math.max(0, reward) * DISCOUNT ** moves;
  });
}

/** Only a fix shows that the places which were never tried would have gained nothing. */
export function lessonsOf(walk: Walk): Lesson[] {
  const rewards = rewardsOf(walk);
  const isFixed = walk.ending === "fixed";
  return [...walk.tree.places.values()].flatMap((place) => {
    const lessons: Lesson[] = [];
    const reward = rewards.get(place);
    if (place.isEditable && (isFixed || reward !== undefined)) {
      const gain = Math.max(0, reward ?? 0);
      const loss = reward === undefined ? undefined : Math.max(0, -reward);
      lessons.push(lessonOf({ action: "inspect", place }, { gain }));
      if (place.inspection) lessons.push(lessonOf({ action: "validate", place }, { gain, loss }));
    }
    for (const action of DIRECTIONS) {
      const children = place.children[action];
      const gains = gainsBeneath(rewards, children ?? []);
      if (children && (isFixed || gains.length > 0))
        lessons.push(lessonOf({ action, place }, { gain: Math.max(0, ...gains) }));
    }
    return lessons;
  });
}
