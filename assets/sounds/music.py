"""The two long loops: the pond's ambience and the tune."""

import math
import random

from instruments import bass, bell, bubble, croak, flute, marimba, thud, wood
from synthesis import hush, loop, mix, noise, reverb, tone

AMBIENCE_SECONDS = 11
BEAT_SECONDS = 0.45
# The share of a beat that its first quaver takes: more than half makes the tune lilt.
SWING = 0.6

# Root, fifth, and the notes played off the beat.
CHORDS = {
    "C": ("C3", "G2", "E4 G4"),
    "Dm": ("D3", "A2", "F4 A4"),
    "Em": ("E3", "B2", "E4 G4"),
    "F": ("F2", "C3", "F4 A4"),
    "G": ("G2", "D3", "D4 G4"),
    "Am": ("A2", "E3", "C4 E4"),
}

# A bar is a chord and eight quavers, where "-" holds the note before it and "." rests.
VERSE = [
    ("C", "E5 .  G5 E5 C5 .  D5 E5"),
    ("Am", "A5 -  G5 E5 -  .  .  .  "),
    ("F", "F5 .  A5 F5 C5 .  D5 E5"),
    ("G", "G5 -  E5 D5 -  .  .  G4"),
    ("C", "E5 .  G5 E5 C5 .  E5 G5"),
    ("Am", "C6 -  B5 A5 -  .  G5 E5"),
    ("G", "D5 .  G5 F5 E5 .  D5 .  "),
    ("C", "C5 -  -  .  .  .  .  .  "),
]
CHORUS = [
    ("F", "A5 -  -  G5 F5 -  A5 -  "),
    ("Em", "G5 -  -  E5 -  -  .  .  "),
    ("Dm", "F5 -  -  E5 D5 -  F5 -  "),
    ("C", "E5 -  G5 C5 -  -  .  .  "),
    ("F", "A4 -  C5 F5 A5 -  C6 -  "),
    ("Em", "B5 -  G5 E5 -  -  G5 -  "),
    ("Dm", "A5 -  F5 D5 -  -  E5 F5"),
    ("G", "G5 -  -  -  .  .  .  .  "),
]


def onset(quaver):
    return (quaver // 2 + SWING * (quaver % 2)) * BEAT_SECONDS


def melody(bar):
    """Each note of a bar, as (start, note, seconds)."""
    steps = bar.split()
    for first, note in enumerate(steps):
        if note not in "-.":
            end = next((i for i in range(first + 1, len(steps)) if steps[i] != "-"), len(steps))
            yield onset(first), note, onset(end) - onset(first)


def accompaniment(chord):
    root, fifth, stab = CHORDS[chord]
    return mix(
        (onset(0), 0.55, bass(root, 0.6)),
        (onset(4), 0.45, bass(fifth)),
        (onset(7), 0.25, bass(root, 0.18)),
        *((onset(quaver), 0.16, marimba(note, 0.3)) for quaver in (2, 6) for note in stab.split()),
    )


def percussion():
    shaker = noise(0.07, 4600, width=0.6, attack=0.012)
    return mix(
        *((onset(quaver), 0.07 if quaver % 2 else 0.11, shaker) for quaver in range(8)),
        *((onset(quaver), 0.2, thud(130, 0.12)) for quaver in (0, 4)),
        *((onset(quaver), 0.08, wood(784)) for quaver in (2, 6)),
    )


def tune():
    bar_seconds, drums, layers = onset(8), percussion(), []
    for index, (chord, bar) in enumerate(VERSE + CHORUS):
        start = index * bar_seconds
        layers += [(start, 1, accompaniment(chord)), (start, 1, drums)]
        for offset, note, seconds in melody(bar):
            if index < len(VERSE):
                layers.append((start + offset, 0.6, marimba(note, seconds + 0.35)))
            else:
                layers.append((start + offset, 0.28, flute(note, seconds + 0.04)))
                layers.append((start + offset, 0.12, bell(note)))
        if index % 8 == 7:
            layers.append((start + onset(5), 0.2, croak(330)))
        elif index % 4 == 1:
            layers += [(start + onset(6), 0.12, bubble(523)), (start + onset(7), 0.12, bubble(784))]
    return loop(len(VERSE + CHORUS) * bar_seconds, reverb(mix(*layers), wet=0.25, tail=0.8))


def swell(seconds, pitch, seed):
    """A wash of water that rises and falls. Overlapped by half, swells keep an even strength."""
    wash = hush(seconds, pitch, pitch * 0.7, seed=seed)
    return [value * math.sin(math.pi * i / len(wash)) for i, value in enumerate(wash)]


def birdsong(pitch, chirps):
    chirp = tone(0.08, pitch, pitch * 1.25, vibrato=(30, 0.03), attack=0.02, decay=1.5)
    return mix(*((i * 0.13, 1 - 0.15 * i, chirp) for i in range(chirps)))


def ambience():
    dice = random.Random(1)
    swells = 6
    step = AMBIENCE_SECONDS / swells
    water = [
        (i * step, 0.06 + 0.04 * dice.random(), swell(2 * step, 450 + 350 * dice.random(), seed=i))
        for i in range(swells)
    ]
    drips = [
        (AMBIENCE_SECONDS * dice.random(), 0.04 + 0.3 * dice.random() ** 4, bubble(450 + 900 * dice.random(), 0.05))
        for _ in range(90)
    ]
    animals = [
        (1.4, 0.13, birdsong(2600, 3)),
        (4.2, 0.2, croak(270)),
        (7.3, 0.09, birdsong(3100, 4)),
        (9.8, 0.14, croak(350)),
    ]
    return loop(AMBIENCE_SECONDS, reverb(mix(*water, *drips, *animals), wet=0.4, tail=0.8))


def music():
    """Both loops, as (name, loudness, sound)."""
    yield "ambience", -27, ambience()
    yield "tune", -17, tune()
