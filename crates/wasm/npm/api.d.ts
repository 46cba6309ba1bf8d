// The package's types, which it ships as `index.d.ts`. Keys are those of the commands' JSON.

/** Bad input (exit code 2), or a well-formed question with no solution (1). The message is the command's. */
export class ChalkerError extends Error {
  constructor(message: string, exitCode: 1 | 2);
  readonly exitCode: 1 | 2;
}

export interface Listeners {
  /** Gets what the command says on standard error, such as that it assumed a skill. */
  onNote?: (note: { level: "note" | "warning"; message: string }) => void;
  /** Gets the share that is done, from 0 to 1, while a two-player table is solved. */
  onProgress?: (done: number) => void;
}

/** Such as "T20", "D16", "S5", "S25" (the outer bull), "D25" (the bull) or "miss". */
export type Dart = string;
export type Rule = "double" | "master" | "straight";
/** A file's text or bytes, a Blob, or JSON that is already parsed. */
export type Contents = string | Uint8Array | ArrayBuffer | object;
/** Millimetres: round, or across, up and their correlation. */
export type Sigma = number | readonly [x: number, y: number, rho: number];

export interface RulesFlags {
  /** What the last dart must be; "double" by default. */
  out?: Rule;
  /** What the first dart that scores must be; "straight" by default. */
  in?: Rule;
  bull?: "split" | "fat";
  /** "standard", "yorkshire", "quadro", "fives", or a board file's text. */
  board?: string;
}

/** Give at most one. */
export interface SkillFlags {
  /** The three-dart average in matches, as scoring apps show it. */
  matchAverage?: number;
  /** The average over legs of 501 played out alone, which is about 5 lower. */
  average?: number;
  scoringAverage?: number;
  sigma?: Sigma;
  /** A player file's text. */
  player?: string;
}

/** Give at most one. With none, the opponent is as good as the player. */
export interface OpponentFlags {
  opponentMatchAverage?: number;
  opponentAverage?: number;
  opponentScoringAverage?: number;
  opponentSigma?: Sigma;
  opponentPlayer?: string;
}

export interface RouteFlags extends RulesFlags, SkillFlags {
  /** Favourite doubles, the best liked first. */
  prefer?: string | readonly (Dart | number)[];
}

export interface ChartFlags extends RouteFlags {
  dartsLeft?: number;
  /** The best chance to finish in this visit (the default), or the fewest visits in the leg. */
  goal?: "visit" | "leg";
}

export interface CheckoutFlags extends ChartFlags {
  score: number;
  notIn?: boolean;
}

export interface ScoreFlags extends RouteFlags {
  start: number;
  /** Darts such as "T20", or with `visits` totals such as 60, "bust" and "40/2". */
  entries?: string | readonly (string | number)[];
  visits?: boolean;
}

export interface ListFlags extends RulesFlags {
  score: number;
  /** The most darts in a checkout; 3 by default. */
  darts?: number;
  exactly?: boolean;
  ordered?: boolean;
}

export interface CountFlags extends Omit<ListFlags, "score"> {
  /** One score, or a range such as "2..100". */
  score?: number | string;
  below?: number;
  byScore?: boolean;
}

export interface AimFlags extends RulesFlags, SkillFlags, OpponentFlags {
  /** Without it, the aim is for the most points from one dart. */
  score?: number;
  dartsLeft?: number;
  /** The score that a bust returns to. */
  visitStart?: number;
  notIn?: boolean;
  justIn?: boolean;
  /** The opponent's score. With it, the aim is for the best chance to win the leg. */
  opponent?: number;
  opponentNotIn?: boolean;
  /** Adds `heatmap` to the answer: an SVG of the value of every aim. */
  heatmap?: boolean;
}

export interface MatchFlags extends RulesFlags, SkillFlags, OpponentFlags {
  start?: number;
  opponentStart?: number;
  /** Lowers the weaker player's start until a leg is nearest to even. */
  fair?: boolean;
  bestOfLegs?: number;
  bestOfSets?: number;
  /** Estimates at once, with no table. */
  quick?: boolean;
}

export interface FileFlags extends RulesFlags {
  file: Contents;
  /** One of the file's players. */
  name?: string;
  start?: number;
  opponentStart?: number;
  encoding?: string;
  sheet?: string | number;
  noHeader?: boolean;
  decimal?: "point" | "comma";
}

export interface FitFlags extends FileFlags {
  target?: Dart;
  /** Adds `output` to the answer: a player file's text, for `player`. */
  output?: boolean;
}

export interface ReviewFlags extends FileFlags, SkillFlags, OpponentFlags {
  /** Solves the two-player table, in place of the quick estimate. */
  exact?: boolean;
  /** Adds `graph` to the answer: an SVG of the chance to win after every visit. */
  graph?: boolean;
}

export interface Skill {
  /** Null unless the scatter is round. */
  sigma: number | null;
  sigma_x: number;
  sigma_y: number;
  rho: number;
  match_average: number;
}

export interface Route {
  darts: Dart[];
  /** 0 for a finish. */
  leaves: number;
  chance: number | null;
  /** Under the goal "leg". */
  expected_visits?: number;
}

export interface Checkout {
  /** The best first. */
  routes: Route[];
  /** What follows the likeliest miss of the first dart. */
  fallback: { hit: Dart; bust: boolean; remaining: number | null; route: Route | null } | null;
}

export interface Chart {
  rows: (Route & { score: number })[];
}

export interface Score {
  remaining: number;
  finished: boolean;
  darts_thrown: number;
  average: number | null;
  first_nine: number | null;
  visits: { darts: Dart[]; scored: number; bust: boolean; remaining: number; darts_thrown: number }[];
  darts_left: number;
  is_in: boolean;
  route: Route | null;
}

/** Counts are decimal strings, as they outgrow a number. */
export interface Count {
  count: string;
  rows?: { score: number; count: string }[];
}

/** It has one of the three values, by the question. */
export interface ValuedAim {
  /** Millimetres from the centre, x right and y up. */
  aim: { x: number; y: number; bed: Dart; target: Dart; words: string };
  expected_points?: number;
  expected_visits?: number;
  win_probability?: number;
}

export interface Aim extends ValuedAim {
  alternatives: ValuedAim[];
  skill: Skill;
  opponent_skill?: Skill;
  heatmap?: string;
}

export interface Chances {
  leg_throwing_first: number;
  leg_throwing_second: number;
  match_throwing_first: number;
  match_throwing_second: number;
  start: number;
  opponent_start: number;
  exact: boolean;
  skill: Skill;
  opponent_skill: Skill;
}

export type Interval = [low: number, high: number];

export interface Fit {
  sigma: number;
  sigma_interval: Interval;
  sigma_x: number;
  sigma_y: number;
  rho: number;
  darts_thrown: number;
  round: boolean;
  sigma_x_interval: Interval | null;
  sigma_y_interval: Interval | null;
  rho_interval: Interval | null;
  /** Too few darts to trust. */
  thin: boolean;
  at_limit: boolean;
  wild_darts: number;
  inferred: boolean;
  output?: string;
}

export interface ReviewedPlayer {
  name: string;
  legs_won: number;
  darts_thrown: number;
  average: number | null;
  first_nine: number | null;
  darts_at_double: number | null;
  checkout_rate: number | null;
  highest_finish: number | null;
  skill: Skill;
  sigma_interval: Interval | null;
  start: number;
  best_leg: number | null;
}

export interface ReviewedVisit {
  player: string;
  start: number;
  scored: number;
  win_probability: number | null;
  swing: number | null;
  bust: boolean;
}

export interface Choice {
  player: string;
  aimed: Dart;
  best: Dart;
  /** In the review's `cost_in`. */
  cost: number;
  inferred: boolean;
}

export interface Review {
  players: ReviewedPlayer[];
  winner: string | null;
  exact: boolean;
  cost_in: "visits" | "win_probability";
  legs: { winner: string | null; visits: ReviewedVisit[] }[];
  mistakes: (Choice & { leg: number; score: number; darts_left: number; hit: Dart })[];
  habits: (Choice & { stage: "opening" | "scoring" | "finishing"; score: number | null; darts: number })[];
  graph?: string;
}

/** Where to aim, given how the player really throws. */
export function aim(flags?: AimFlags, listeners?: Listeners): Promise<Aim>;
/** One built-in board's file. */
export function boards(flags: { name: string }): Promise<{ name: string; file: string }>;
/** The built-in boards. */
export function boards(flags?: { name?: undefined }): Promise<{ boards: { name: string; description: string }[] }>;
/** The first route of `checkout` for every score. */
export function chart(flags?: ChartFlags, listeners?: Listeners): Promise<Chart>;
/** How to finish a score, or what to leave. */
export function checkout(flags: CheckoutFlags, listeners?: Listeners): Promise<Checkout>;
/** The number of ways to check out. */
export function count(flags?: CountFlags, listeners?: Listeners): Promise<Count>;
/** A player's scatter, from practice or from matches. */
export function fit(flags: FitFlags, listeners?: Listeners): Promise<Fit>;
/** Every way to check out a score. */
export function list(flags: ListFlags, listeners?: Listeners): Promise<{ checkouts: Dart[][] }>;
/** The chances to win a leg and a match. */
export function match(flags?: MatchFlags, listeners?: Listeners): Promise<Chances>;
/** Each player's figures, the swings, and what each choice cost. */
export function review(flags: ReviewFlags, listeners?: Listeners): Promise<Review>;
/** Referees a leg. */
export function score(flags: ScoreFlags, listeners?: Listeners): Promise<Score>;
