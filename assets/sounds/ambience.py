"""The background loops: the pond by day, the marsh at dusk and the harbour in the rain."""

import math
import random

from instruments import bubble, croak
from synthesis import Clips, Sound, hush, loop, mix, reverb, tone

POND_SECONDS = 11
MARSH_SECONDS = 7
RAIN_SECONDS = 7


def swell(seconds: float, pitch: float, seed: int) -> Sound:
    """A wash of water that rises and falls. Overlapped by half, swells keep an even strength."""
    wash = hush(seconds, pitch, pitch * 0.7, seed=seed)
    return [value * math.sin(math.pi * i / len(wash)) for i, value in enumerate(wash)]


def birdsong(pitch: float, chirps: int) -> Sound:
    chirp = tone(0.08, pitch, pitch * 1.25, vibrato=(30, 0.03), attack=0.02, decay=1.5)
    return mix(*((i * 0.13, 1 - 0.15 * i, chirp) for i in range(chirps)))


def pond() -> Sound:
    dice = random.Random(1)
    swells = 6
    step = POND_SECONDS / swells
    water = [
        (i * step, 0.06 + 0.04 * dice.random(), swell(2 * step, 450 + 350 * dice.random(), seed=i))
        for i in range(swells)
    ]
    drips = [
        (POND_SECONDS * dice.random(), 0.04 + 0.3 * dice.random() ** 4, bubble(450 + 900 * dice.random(), 0.05))
        for _ in range(90)
    ]
    animals = [
        (1.4, 0.13, birdsong(2600, 3)),
        (4.2, 0.2, croak(270)),
        (7.3, 0.09, birdsong(3100, 4)),
        (9.8, 0.14, croak(350)),
    ]
    return loop(POND_SECONDS, reverb(mix(*water, *drips, *animals), wet=0.4, tail=0.8))


def cricket(pitch: float) -> Sound:
    pulse = tone(0.022, pitch, attack=0.006, decay=1)
    return mix(*((i * 0.03, 1, pulse) for i in range(3)))


def marsh() -> Sound:
    water = [(i * MARSH_SECONDS / 4, 0.04, swell(MARSH_SECONDS / 2, 380, seed=i)) for i in range(4)]
    crickets = [
        (MARSH_SECONDS * i / chirps, gain, cricket(pitch))
        for pitch, chirps, gain in ((4100, 16, 0.045), (4600, 11, 0.025))
        for i in range(chirps)
        if i % 6 != 5
    ]
    hoot = tone(0.35, 392, 360, attack=0.06, decay=1.5)
    animals = [(0.8, 0.16, croak(190)), (2.9, 0.07, hoot), (3.4, 0.06, hoot), (5.1, 0.11, croak(240))]
    return loop(MARSH_SECONDS, reverb(mix(*water, *crickets, *animals), wet=0.5, tail=0.8))


def rain() -> Sound:
    dice = random.Random(2)
    hiss = [(i * RAIN_SECONDS / 4, 0.09, swell(RAIN_SECONDS / 2, 3200, seed=i)) for i in range(4)]
    sea = [(i * RAIN_SECONDS / 2, 0.14, swell(0.7 * RAIN_SECONDS, 300, seed=i)) for i in range(2)]
    drops = [
        (RAIN_SECONDS * dice.random(), 0.03 + 0.2 * dice.random() ** 5, bubble(1200 + 2000 * dice.random(), 0.018))
        for _ in range(320)
    ]
    cry = tone(0.26, 1500, 1050, (1, 0.5, 0.3), (38, 0.02), attack=0.04, decay=1.5)
    gull = [(2.2 + 0.33 * i, 0.05 - 0.012 * i, cry) for i in range(3)]
    return loop(RAIN_SECONDS, reverb(mix(*hiss, *sea, *drops, *gull), wet=0.3, tail=0.6))


def ambiences() -> Clips:
    yield "ambience", -27, pond()
    yield "ambience_marsh", -28, marsh()
    yield "ambience_harbour", -28, rain()
