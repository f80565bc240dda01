import { LRUCache } from "lru-cache";
import TinyQueue from "tinyqueue";
import { type Leg, legsNear, type Waypoint } from "./network";
import { distanceNm, lengthNm, type Point } from "./sphere";

export interface Avoiding {
  avoid_suez?: boolean;
  avoid_panama?: boolean;
}

/** It is shared among callers, so never change one. */
export interface Lane {
  /** From the start to the end, joined by great circles. */
  points: [Point, ...Point[]];
  distance_nm: number;
}

interface Step {
  waypoint: Waypoint;
  remaining_nm: number;
  next?: Step;
}

/** The shortest way to one destination from everywhere. */
interface Ways {
  approaches: Leg[];
  steps: Map<Waypoint, Step>;
}

const keptWays = new LRUCache<string, Ways>({ max: 32 });
/** All the containers on a ship, or from a port, ask for the same lane. */
const keptLanes = new LRUCache<string, Lane>({ max: 2000 });

/** Dijkstra's search, outward from the destination. */
function findWays(to: Point, avoiding: Avoiding): Ways {
  const approaches = legsNear(to);
  const starts = approaches
    .flatMap(({ ends }) => ends)
    .map((waypoint) => ({ waypoint, remaining_nm: distanceNm(waypoint.point, to) }));
  const queue = new TinyQueue<Step>(starts, (a, b) => a.remaining_nm - b.remaining_nm);
  const steps = new Map<Waypoint, Step>();
  for (let step = queue.pop(); step; step = queue.pop()) {
    const { waypoint } = step;
    if (steps.has(waypoint) || (waypoint.canal && avoiding[`avoid_${waypoint.canal}`])) continue;
    steps.set(waypoint, step);
    for (const { ends, length_nm } of waypoint.legs) {
      const other = ends[0] === waypoint ? ends[1] : ends[0];
      if (!steps.has(other)) queue.push({ waypoint: other, remaining_nm: step.remaining_nm + length_nm, next: step });
    }
  }
  return { approaches, steps };
}

function kept<Value extends object>(cache: LRUCache<string, Value>, key: unknown[], find: () => Value): Value {
  const value = cache.get(key.join()) ?? find();
  cache.set(key.join(), value);
  return value;
}

/** The shortest way by sea. */
export function seaLane(from: Point, to: Point, avoiding: Avoiding = {}): Lane {
  const key = [to, !avoiding.avoid_suez, !avoiding.avoid_panama];
  const ways = (): Ways => kept(keptWays, key, () => findWays(to, avoiding));
  return kept(keptLanes, [from, key], () => findLane(from, to, ways()));
}

function findLane(from: Point, to: Point, { approaches, steps }: Ways): Lane {
  const exits = legsNear(from);
  const points: Lane["points"] = [from];
  if (!exits.some((leg) => approaches.includes(leg))) {
    const total = ({ waypoint, remaining_nm }: Step): number => distanceNm(from, waypoint.point) + remaining_nm;
    const [first] = exits
      .flatMap(({ ends }) => ends.flatMap((end) => steps.get(end) ?? []))
      .sort((a, b) => total(a) - total(b));
    for (let step = first; step; step = step.next) points.push(step.waypoint.point);
  }
  points.push(to);
  return { points, distance_nm: lengthNm(points) };
}
