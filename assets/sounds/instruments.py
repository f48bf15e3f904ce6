"""The voices that the effects and the music share."""

import random
from functools import cache

from synthesis import hertz, mix, struck, tone


@cache
def marimba(note, seconds=0.4):
    return struck(seconds, hertz(note), [(1, 1, 5), (2, 0.1, 8), (4, 0.25, 16), (9.2, 0.04, 45)])


@cache
def bell(note, seconds=0.6):
    return struck(seconds, hertz(note), [(1, 1, 4.5), (2, 0.25, 7), (3, 0.08, 10), (5.4, 0.04, 18)])


@cache
def flute(note, seconds=0.4):
    return tone(seconds, hertz(note), None, (1, 0.18, 0.09), (5.2, 0.004), attack=0.035, decay=0.8)


@cache
def bass(note, seconds=0.45):
    # The upper harmonics carry the line on small speakers.
    return tone(seconds, hertz(note), None, (1, 0.5, 0.2, 0.07), attack=0.01, decay=3)


def wood(pitch, seconds=0.09):
    return struck(seconds, pitch, [(1, 1, 6), (2.3, 0.45, 10), (3.9, 0.2, 15)], attack=0.0015)


def thud(pitch, seconds):
    return tone(seconds, pitch, pitch * 0.4, (1, 0.4, 0.15))


def bubble(pitch, seconds=0.07):
    return tone(seconds, pitch, pitch * 1.9, decay=3.5)


def bubbles(count, seconds, start_hz, end_hz):
    """A loose string of bubbles that drifts in pitch and fades."""
    dice = random.Random(count)
    layers = []
    for i in range(count):
        progress = (i + dice.random() * 0.7) / count
        pitch = start_hz * (end_hz / start_hz) ** progress * (0.8 + 0.4 * dice.random())
        layers.append((progress * seconds, 1 - 0.7 * progress, bubble(pitch)))
    return mix(*layers)


def croak(pitch):
    """A "rib-bit": two quick trains of throaty pulses."""

    def syllable(pulses, hz):
        return mix(*(
            (i * 0.021, 1 - 0.08 * i, tone(0.022, hz * (1 + 0.04 * i), harmonics=(1, 0.6, 0.4), decay=2))
            for i in range(pulses)
        ))

    return mix((0, 0.8, syllable(4, pitch)), (0.13, 1, syllable(5, pitch * 1.25)))


def run(voice, notes, step, seconds=0.4):
    """Plays notes such as "C5 E5 G5" one after another, `step` apart."""
    return mix(*((i * step, 1, voice(note, seconds)) for i, note in enumerate(notes.split())))
