/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only once the player has pressed something. */
export function allowSound() {
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
}

/** @param {number[]} pitches In hertz, played one after another. */
export function chime(...pitches) {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + 0.12 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
