// Code generated from the Go types by "make page". DO NOT EDIT.

export interface Methods {
  add_golden: { params: string; result: GoldenResult };
  attach: { params: AttachParams; result: Opened };
  children: { params: ChildrenParams; result: Rows };
  compare: { params: CompareParams; result: Record<string, never> };
  comparisons: { params: Record<string, never>; result: StoredReport[] };
  detach: { params: Record<string, never>; result: Record<string, never> };
  draft: { params: Record<string, never>; result: Draft };
  exit: { params: Record<string, never>; result: Record<string, never> };
  expect: { params: Expect; result: Ack };
  expect_value: { params: string; result: string };
  explore: { params: ExploreParams; result: Record<string, never> };
  frame: { params: FrameParams; result: Frame };
  games: { params: Record<string, never>; result: Listing };
  health: { params: Record<string, never>; result: Health };
  hover: { params: Position; result: Hovered };
  launch: { params: LaunchParams; result: Opened };
  logs: { params: Logs; result: LogsResult };
  move: { params: Position; result: Record<string, never> };
  open_case: { params: CaseParams; result: Opened };
  open_test: { params: string; result: Opened };
  pause: { params: Record<string, never>; result: Ack };
  pick: { params: Position; result: Picked };
  press: { params: Control; result: Record<string, never> };
  project: { params: Record<string, never>; result: Project };
  release: { params: Control; result: Record<string, never> };
  release_all: { params: Record<string, never>; result: Record<string, never> };
  reset: { params: Restart; result: Relaunched };
  resume: { params: Record<string, never>; result: Ack };
  rewind: { params: Rewind; result: Relaunched };
  run_tests: { params: string[]; result: Outcome[] };
  save: { params: string; result: string };
  save_go: { params: string; result: Saved };
  search: { params: string; result: string[] };
  searches: { params: Record<string, never>; result: StoredReport[] };
  seek: { params: number; result: Frame };
  set: { params: SetParams; result: Record<string, never> };
  settle_golden: { params: SettleParams; result: string };
  speed: { params: Speed; result: SpeedResult };
  step: { params: Step; result: Ack };
  tests: { params: Record<string, never>; result: string[] };
  tick_costs: { params: TickCosts; result: TickCostsResult };
  timeline: { params: Record<string, never>; result: Timeline };
  to_present: { params: Record<string, never>; result: Record<string, never> };
  values: { params: string[]; result: Rows };
  watch: { params: Record<string, never>; result: Record<string, never> };
  watch_state: { params: number; result: WatchState };
  wheel: { params: Wheel; result: Ack };
  why: { params: Why; result: WhyResult };
}

export interface Ack {
  tick: number;
  success: boolean;
  warning?: string;
}

export interface AttachParams {
  pid: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Case {
  title: string;
  html: string;
  starts_open: boolean;
  script?: string;
}

export interface CaseParams {
  file: string;
  script: string;
}

export interface Cause {
  kind: string;
  message?: string;
  callback?: string;
  stack?: string;
  place?: string;
  status?: string;
  tick?: number;
}

export interface Change {
  path: string;
  was: unknown;
  now: unknown;
}

export interface ChildrenParams {
  path: string;
  offset: number;
}

export interface CompareParams {
  base: string;
  game: GameParams;
}

export interface Control {
  key?: string;
  button?: string;
}

export interface Difference {
  pixels: number;
  box: Box;
  region: Box;
  golden?: string;
  lines?: string[];
  expected?: string;
  actual?: string;
  diff?: string;
  pending?: string;
}

export interface Draft {
  lines: string[];
  earlier?: number;
  notes: string[];
}

export interface Error {
  kind: string;
  message: string;
  tick?: number;
  line?: number;
  expected?: string;
  actual?: string;
  stack?: string;
  output?: string;
  cause?: Cause;
  difference?: Difference;
}

export interface Expect {
  condition: string;
}

export interface ExploreParams {
  game: GameParams;
  seconds: number;
  goal: string;
  position: string;
}

export interface Frame {
  tick: number;
  png: string;
  inexact?: boolean;
}

export interface FrameParams {
  may_draw: boolean;
}

export interface GameParams {
  target: string;
  args: string[];
  engine: string;
}

export interface GoldenResult {
  tick: number;
  path: string;
  updated: boolean;
  pixels: number;
}

export interface Health {
  status?: StatusResult;
  ended?: Error;
}

export interface Hovered {
  thing?: Thing;
}

export interface LastChange {
  tick: number;
  path: string;
  from?: unknown;
  to?: unknown;
  others?: string[];
  during: string[];
  input: string[];
  place?: string;
  writes?: Write[];
}

export interface LaunchParams {
  game: GameParams;
  paused: boolean;
  sandbox: boolean;
  browser: boolean;
  device: string;
}

export interface Listed {
  tick: number;
  pid: number;
  name?: string;
  state: string;
  paused: boolean;
  owner: string;
  target: string;
  socket: string;
}

export interface Listing {
  games: Listed[];
}

export interface LogLine {
  tick: number;
  text: string;
  partial?: boolean;
}

export interface Logs {
  since?: number;
  cursor?: number;
}

export interface LogsResult {
  tick: number;
  lines: LogLine[];
  cursor: number;
  dropped?: boolean;
  disk_full?: boolean;
}

export interface Mark {
  tick: number;
  length?: number;
  text: string;
  others?: number;
}

export interface Opened {
  title: string;
  launched: boolean;
  failure?: Error;
  tick?: number;
}

export interface Outcome {
  name: string;
  status: string;
  tick: number;
  seconds: number;
  failure?: ShownFailure;
}

export interface Picked {
  thing?: Thing;
  locator?: string;
  condition?: string;
  related: string[];
}

export interface PictureChange {
  pixels: number;
  box: Box;
  inexact?: boolean;
}

export interface PixelDraw {
  kind: string;
  x: number;
  y: number;
  width: number;
  height: number;
  source?: string;
  file?: string;
  extra?: string[];
  region?: Box;
  text?: string;
  target?: string;
  screen?: Box;
  depth: number;
  at: string;
  color?: string;
  place?: string;
  stack?: StackFrame[];
}

export interface Position {
  x: number;
  y: number;
}

export interface Progress {
  done: number;
  total: number;
}

export interface Project {
  dir: string;
  targets: string[];
  target: string;
  engine: string;
  sandbox: boolean;
  browser: boolean;
  device: string;
}

export interface Relaunched {
  tick: number;
  pid: number;
  socket: string;
  seed?: number;
  paused: boolean;
  checked: boolean;
  hash_tick?: number;
  uncompared?: string[];
  noted?: string[];
  changes?: Change[];
}

export interface Response {
  id: number;
  progress?: string;
  result?: unknown;
  error?: Error;
}

export interface Restart {
  seed?: number;
}

export interface Results {
  heading: string;
  sections: Section[];
}

export interface Rewind {
  to?: string;
  until?: string;
  unchecked?: boolean;
  ignore?: string[];
  only?: string[];
}

export interface Row {
  name: string;
  path: string;
  text: string;
  literal?: string;
  opens?: boolean;
}

export interface Rows {
  tick: number;
  rows: Row[];
  more?: number;
}

export interface SaveResult {
  files: string[];
  reloaded?: Relaunched;
  picture?: PictureChange;
  error?: Error;
}

export interface Saved {
  path: string;
  test: string;
  advice?: string[];
}

export interface Section {
  html: string;
  cases?: Case[];
}

export interface SetParams {
  path: string;
  typed: string;
}

export interface SettleParams {
  golden: string;
  accept: boolean;
}

export interface ShownFailure {
  summary: string;
  goldens?: ShownGolden[];
  evidence: string;
}

export interface ShownGolden {
  html: string;
  pending?: string;
}

export interface Size {
  width: number;
  height: number;
}

export interface Snapshots {
  latest?: number;
  obstacle?: string;
}

export interface Speed {
  factor?: number;
  tps?: number;
}

export interface SpeedResult {
  tick: number;
  factor: number;
  tps: number;
}

export interface StackFrame {
  function: string;
  file: string;
  line: number;
}

export interface StatusResult {
  tick: number;
  pid: number;
  name?: string;
  socket: string;
  state: string;
  paused: boolean;
  problem?: string;
  stack?: string;
  cause?: Cause;
  tps: number;
  speed: number;
  render: string;
  rendering?: Progress;
  skip_draw: boolean;
  sandbox: boolean;
  library_mode?: boolean;
  mode: string;
  headless: boolean;
  renderer: string;
  screen: Size;
  window: Size;
  engine: string;
  version: string;
  os: string;
  arch: string;
  go: string;
  patches?: string;
  left_out?: string[];
  browser?: string;
  device?: string;
  unavailable?: string[];
  seed?: number;
  controlled: string[];
  uncontrolled: string[];
  used?: Used;
  free_goroutines?: number;
  snapshots?: Snapshots;
  owner_socket?: string;
}

export interface Step {
  ticks?: number;
  back?: number;
}

export interface StoredReport {
  file: string;
  written: number;
  results?: Results;
  failure?: Error;
}

export interface Thing {
  x: number;
  y: number;
  width: number;
  height: number;
  kind: string;
  name: string;
  file?: string;
}

export interface TickCost {
  tick: number;
  update_ms: number;
  draw_ms: number;
  draws: number;
  draw_calls: number;
}

export interface TickCosts {
  since?: number;
  limit: number;
}

export interface TickCostsResult {
  ticks: TickCost[];
}

export interface Timeline {
  inputs: Mark[];
  events: Mark[];
  checkpoints: Mark[];
  sounds: Mark[];
  costs: TickCost[];
}

export interface Used {
  crypto_rand?: boolean;
  files_read?: string[];
  files_written?: string[];
  network?: string[];
}

export interface WatchState {
  version: number;
  watching: boolean;
  warnings?: string[];
  progress?: string;
  saves: number;
  result?: SaveResult;
  before?: string;
  after?: string;
}

export interface Wheel {
  x?: number;
  y?: number;
  async?: boolean;
}

export interface Why {
  path?: string;
  pixel?: string;
}

export interface WhyResult {
  tick: number;
  value?: unknown;
  change?: LastChange;
  color?: string;
  draws?: PixelDraw[];
  notes?: string[];
}

export interface Write {
  through?: string;
  value?: unknown;
  place?: string;
  stack?: StackFrame[];
}
