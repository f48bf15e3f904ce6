"""Oscillators, noise, filters and mixing. Times are in seconds."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence

Sound = list[float]
# When it starts, its gain, and what plays.
Layer = tuple[float, float, Sound]
# The name of each file, its loudness in dB below full scale, and what it holds.
Clips = Iterator[tuple[str, int, Sound]]

RATE = 22_050
HIGHEST_PARTIAL_HZ = 9_000
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def hertz(note: str) -> float:
    """The pitch of a white-key note such as "A4"."""
    return 440 * 2 ** ((SEMITONES[note[0]] - 9) / 12 + int(note[1]) - 4)


def envelope(sound: Sound, attack: float, decay: float) -> Sound:
    """Eases in, dies away by `decay` e-folds and ends on zero, so that nothing clicks."""
    rise, fall = max(samples(attack), 1), max(len(sound) // 5, 1)

    def ease(progress: float) -> float:
        return math.sin(min(progress, 1) * math.pi / 2) ** 2

    return [
        value * ease(i / rise) * ease((len(sound) - 1 - i) / fall) * math.exp(-decay * i / len(sound))
        for i, value in enumerate(sound)
    ]


def tone(
    seconds: float,
    start_hz: float,
    end_hz: float | None = None,
    harmonics: Sequence[float] = (1,),
    vibrato: tuple[float, float] = (0, 0),
    attack: float = 0.004,
    decay: float = 4,
) -> Sound:
    """A tone that glides between two pitches. `vibrato` is (rate in hertz, depth as a fraction)."""
    count, ratio = samples(seconds), (end_hz or start_hz) / start_hz
    rate, depth = vibrato
    sound, phase = [], 0.0
    for i in range(count):
        pitch = start_hz * ratio ** (i / count) * (1 + depth * math.sin(math.tau * rate * i / RATE))
        phase += math.tau * pitch / RATE
        sound.append(sum(gain * math.sin(phase * n) for n, gain in enumerate(harmonics, 1)))
    return envelope(sound, attack, decay)


def hush(seconds: float, start_hz: float, end_hz: float | None = None, width: float = 1.0, seed: int = 0) -> Sound:
    """Noise of unit strength through a gliding band-pass filter and a gentle low-pass one."""
    count, ratio = samples(seconds), (end_hz or start_hz) / start_hz
    dice = random.Random(seed)
    sound, low, band, smooth = [], 0.0, 0.0, 0.0
    for i in range(count):
        # The filter runs at twice the rate, which keeps it stable at high pitches.
        step = 2 * math.sin(math.pi * start_hz * ratio ** (i / count) / (2 * RATE))
        white = dice.random() * 2 - 1
        for _ in range(2):
            low += step * band
            band += step * (white - low - width * band)
        smooth += min(step * 1.5, 1) * (band - smooth)
        sound.append(smooth)
    return scale(sound, 0.5 / rms(sound))


def noise(
    seconds: float,
    start_hz: float,
    end_hz: float | None = None,
    width: float = 1.0,
    attack: float = 0.003,
    decay: float = 5,
) -> Sound:
    """A burst of filtered noise."""
    return envelope(hush(seconds, start_hz, end_hz, width, seed=round(start_hz)), attack, decay)


def struck(
    seconds: float, pitch: float, partials: Iterable[tuple[float, float, float]], attack: float = 0.003
) -> Sound:
    """A struck bar or bell. Each partial is (pitch ratio, gain, decay)."""
    return mix(*(
        (0, gain, tone(seconds, pitch * ratio, attack=attack, decay=decay))
        for ratio, gain, decay in partials
        if pitch * ratio < HIGHEST_PARTIAL_HZ
    ))


def mix(*layers: Layer) -> Sound:
    total = [0.0] * max(samples(start) + len(sound) for start, _, sound in layers)
    for start, gain, sound in layers:
        for i, value in enumerate(sound, samples(start)):
            total[i] += gain * value
    return total


def loop(seconds: float, sound: Sound) -> Sound:
    """Folds whatever rings past the end back onto the start, so that the sound has no seam."""
    folded = [0.0] * samples(seconds)
    for i, value in enumerate(sound):
        folded[i % len(folded)] += value
    return folded


def reverb(sound: Sound, wet: float = 0.2, tail: float = 0.3) -> Sound:
    """Adds a soft room: four damped echoes whose delays share no factor."""
    dry = sound + [0.0] * samples(tail)
    result = dry[:]
    for delay in (653, 821, 983, 1171):
        feedback = 0.01 ** (delay / samples(tail))
        line, damped = [0.0] * delay, 0.0
        for i, value in enumerate(dry):
            damped += 0.5 * (line[i % delay] - damped)
            line[i % delay] = value + feedback * damped
            result[i] += wet / 2 * damped
    return trim(result)


def trim(sound: Sound) -> Sound:
    """Fades out the tail once it is 30 dB below the peak, to keep the file small."""
    floor = max(map(abs, sound)) * 10 ** (-30 / 20)
    end, fade = max(i for i, value in enumerate(sound) if abs(value) > floor), samples(0.05)
    tail = sound[end : end + fade]
    return sound[:end] + [value * (1 - i / len(tail)) for i, value in enumerate(tail, 1)]


def scale(sound: Sound, gain: float) -> Sound:
    return [value * gain for value in sound]


def rms(sound: Sound) -> float:
    return math.sqrt(math.fsum(value * value for value in sound) / len(sound))
