"""The voices that the effects and the music share."""

import random
from collections.abc import Callable
from functools import cache

from synthesis import Sound, hertz, mix, struck, tone

# Plays a note, such as "C5", for so many seconds.
Voice = Callable[[str, float], Sound]


@cache
def marimba(note: str, seconds: float = 0.4) -> Sound:
    return struck(seconds, hertz(note), [(1, 1, 5), (2, 0.1, 8), (4, 0.25, 16), (9.2, 0.04, 45)])


@cache
def bell(note: str, seconds: float = 0.6) -> Sound:
    return struck(seconds, hertz(note), [(1, 1, 4.5), (2, 0.25, 7), (3, 0.08, 10), (5.4, 0.04, 18)])


@cache
def flute(note: str, seconds: float = 0.4) -> Sound:
    return tone(seconds, hertz(note), None, (1, 0.18, 0.09), (5.2, 0.004), attack=0.035, decay=0.8)


@cache
def bass(note: str, seconds: float = 0.45) -> Sound:
    # The upper harmonics carry the line on small speakers.
    return tone(seconds, hertz(note), None, (1, 0.5, 0.2, 0.07), attack=0.01, decay=3)


@cache
def pluck(note: str, seconds: float = 0.4) -> Sound:
    """A string, whose higher partials die first."""
    return struck(seconds, hertz(note), [(n, 1 / n**1.2, 2 + 2 * n) for n in range(1, 8)], attack=0.002)


@cache
def accordion(note: str, seconds: float = 0.4) -> Sound:
    """Two reeds, a little out of tune with each other."""
    harmonics = (1, 0.5, 0.55, 0.25, 0.22, 0.1)
    return mix(*(
        (0, 0.4, tone(seconds, hertz(note) * detune, None, harmonics, attack=0.025, decay=0.6))
        for detune in (0.998, 1.002)
    ))


def metal(pitch: float, seconds: float = 0.12) -> Sound:
    return struck(seconds, pitch, [(1, 1, 7), (1.51, 0.6, 9), (2.76, 0.5, 12), (4.1, 0.25, 16)], attack=0.001)


def ratchet(clicks: int, seconds: float, start_hz: float, end_hz: float) -> Sound:
    return mix(*(
        (seconds * i / clicks, 0.7 if i % 2 else 1, metal(start_hz + (end_hz - start_hz) * i / clicks, 0.04))
        for i in range(clicks)
    ))


def wood(pitch: float, seconds: float = 0.09) -> Sound:
    return struck(seconds, pitch, [(1, 1, 6), (2.3, 0.45, 10), (3.9, 0.2, 15)], attack=0.0015)


def thud(pitch: float, seconds: float) -> Sound:
    return tone(seconds, pitch, pitch * 0.4, (1, 0.4, 0.15))


def bubble(pitch: float, seconds: float = 0.07) -> Sound:
    return tone(seconds, pitch, pitch * 1.9, decay=3.5)


def bubbles(count: int, seconds: float, start_hz: float, end_hz: float) -> Sound:
    """A loose string of bubbles that drifts in pitch and fades."""
    dice = random.Random(count)
    layers = []
    for i in range(count):
        progress = (i + dice.random() * 0.7) / count
        pitch = start_hz * (end_hz / start_hz) ** progress * (0.8 + 0.4 * dice.random())
        layers.append((progress * seconds, 1 - 0.7 * progress, bubble(pitch)))
    return mix(*layers)


def croak(pitch: float) -> Sound:
    """A "rib-bit": two quick trains of throaty pulses."""

    def syllable(pulses: int, hz: float) -> Sound:
        return mix(*(
            (i * 0.021, 1 - 0.08 * i, tone(0.022, hz * (1 + 0.04 * i), harmonics=(1, 0.6, 0.4), decay=2))
            for i in range(pulses)
        ))

    return mix((0, 0.8, syllable(4, pitch)), (0.13, 1, syllable(5, pitch * 1.25)))


def run(voice: Voice, notes: str, step: float, seconds: float = 0.4) -> Sound:
    """Plays notes such as "C5 E5 G5" one after another, `step` apart."""
    return mix(*((i * step, 1, voice(note, seconds)) for i, note in enumerate(notes.split())))
