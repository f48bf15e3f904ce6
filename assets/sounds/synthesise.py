#!/usr/bin/env -S python3 -B
"""Writes every sound of the game beside this script, as mono 16-bit WAV."""

import itertools
import struct
import wave
from pathlib import Path

from ambience import ambiences
from effects import effects
from music import tunes
from synthesis import RATE, Sound, rms, samples, scale

PEAK_CEILING = 0.8
LOUDNESS_WINDOW_SECONDS = 0.1


def levelled(sound: Sound, decibels: float) -> Sound:
    """Brings the loudest stretch of a sound to `decibels`, or as near as its peak allows."""
    window = samples(LOUDNESS_WINDOW_SECONDS)
    padded = sound + [0.0] * window
    loudest = max(rms(padded[i : i + window]) for i in range(0, len(sound), window // 4))
    peak = max(map(abs, sound))
    return scale(sound, min(10 ** (decibels / 20) / loudest, PEAK_CEILING / peak))


def write(path: Path, sound: Sound) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(sound)}h", *(round(value * 32_767) for value in sound)))


def main() -> None:
    for name, decibels, sound in itertools.chain(effects(), ambiences(), tunes()):
        write(Path(__file__).with_name(f"{name}.wav"), levelled(sound, decibels))


if __name__ == "__main__":
    main()
