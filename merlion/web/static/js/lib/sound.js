/** The client's sounds are synthesised from tones and filtered noise, so there is none to load. */

/**
 * @typedef {object} Note
 * @property {number} at Seconds from the start of the sound.
 * @property {number} seconds
 * @property {number} hertz A tone's pitch, or the middle of a noise's band.
 * @property {number} volume
 * @property {boolean} [isNoise]
 */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  turn: [660, 880].map((hertz, n) => ({ at: 0.12 * n, seconds: 0.4, hertz, volume: 0.15 })),
  win: [523, 659, 784, 1047].map((hertz, n) => ({ at: n / 12, seconds: 0.5, hertz, volume: 0.06 })),
  cards: [0, 0.08].map((at) => ({ at, seconds: 0.07, hertz: 2600, volume: 0.16, isNoise: true })),
  chips: [3100, 3900, 3400].map((hertz, n) => ({ at: n / 22, seconds: 0.04, hertz, volume: 0.05 })),
  // A phone's speaker gives little below 300 Hz.
  check: [0, 0.13].map((at) => ({ at, seconds: 0.06, hertz: 320, volume: 0.14 })),
  fold: [{ at: 0, seconds: 0.22, hertz: 1000, volume: 0.14, isNoise: true }],
};
const SILENT = 0.001;
const LEAST_GAP_SECONDS = 0.15;

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;
/** @type {Map<Sound, number>} */
const playedAt = new Map();

/** Browsers allow sound only once the player has pressed something. */
export function allowSound() {
  audio ??= new AudioContext();
  // After a call or a sleep, Safari's state is "interrupted".
  if (audio.state !== "running") audio.resume();
}

/** @param {Sound} sound It is dropped if it has only just played, as when events come at once. */
export function play(sound) {
  if (audio?.state !== "running") return;
  if (audio.currentTime - (playedAt.get(sound) ?? -Infinity) < LEAST_GAP_SECONDS) return;
  playedAt.set(sound, audio.currentTime);
  for (const note of SOUNDS[sound]) playNote(audio, note);
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function playNote(audio, { at, seconds, hertz: frequency, volume, isNoise }) {
  const start = audio.currentTime + at;
  const source = isNoise
    ? new AudioBufferSourceNode(audio, { buffer: (noise ??= whiteNoise(audio)) })
    : new OscillatorNode(audio, { frequency });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(SILENT, start + seconds);
  source.connect(band).connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {AudioContext} audio */
function whiteNoise({ sampleRate }) {
  const second = new AudioBuffer({ length: sampleRate, sampleRate });
  const samples = Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1);
  second.copyToChannel(samples, 0);
  return second;
}
