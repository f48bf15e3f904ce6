"""The tunes: one for the meadow, one for each world and one for parties. All keep to the white keys."""

from collections.abc import Iterator

from instruments import (
    accordion,
    bass,
    bell,
    bubble,
    croak,
    flute,
    marimba,
    pluck,
    thud,
    wood,
)
from synthesis import Clips, Layer, Sound, loop, mix, noise, reverb

BEAT_SECONDS = 0.45
# The share of a beat that its first quaver takes: more than half makes the meadow's tune lilt.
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

# A bar is a chord and its quavers, where "-" holds the note before it and "." rests.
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
MILLPOND = [
    ("C", "G4 -  C5 D5 E5 - "),
    ("C", "G5 -  E5 -  C5 - "),
    ("F", "A4 -  C5 D5 F5 - "),
    ("C", "E5 -  -  -  .  . "),
    ("Dm", "F5 -  E5 D5 A4 - "),
    ("C", "E5 -  D5 C5 G4 - "),
    ("G", "B4 C5 D5 -  G5 - "),
    ("G", "D5 -  -  -  .  . "),
    ("F", "A5 -  -  G5 F5 A5"),
    ("C", "G5 -  E5 -  C5 - "),
    ("Dm", "F5 -  -  E5 D5 F5"),
    ("Am", "E5 -  C5 -  A4 - "),
    ("F", "A4 C5 F5 -  A5 - "),
    ("C", "G5 -  C6 -  E5 - "),
    ("G", "F5 E5 D5 -  B4 - "),
    ("C", "C5 -  -  -  .  . "),
]
MARSH = [
    ("Am", "E5 -  -  A5 B5 -  C6 - "),
    ("Em", "B5 -  G5 E5 -  -  .  . "),
    ("F", "A5 -  -  F5 E5 -  C5 - "),
    ("C", "E5 -  -  -  .  .  G5 E5"),
    ("Dm", "D5 -  -  F5 A5 -  D6 - "),
    ("Am", "C6 -  B5 A5 -  -  E5 - "),
    ("Em", "G5 -  E5 -  B4 -  D5 B4"),
    ("Am", "A4 -  -  -  .  .  .  . "),
]
HARBOUR = [
    ("Dm", "D4 -  A4 A4 -  A4"),
    ("Dm", "A4 -  G4 F4 G4 A4"),
    ("C", "G4 -  E4 C4 -  E4"),
    ("C", "G4 -  A4 G4 F4 E4"),
    ("Dm", "D4 -  A4 A4 -  C5"),
    ("G", "D5 -  B4 G4 A4 B4"),
    ("Am", "A4 -  G4 E4 F4 E4"),
    ("Dm", "D4 -  -  -  .  A4"),
    ("Dm", "D5 -  D5 D5 E5 F5"),
    ("C", "E5 -  C5 G4 -  C5"),
    ("G", "D5 -  B4 G4 A4 B4"),
    ("Am", "A4 -  -  -  B4 C5"),
    ("F", "F5 -  E5 D5 -  C5"),
    ("C", "E5 -  C5 G4 -  E4"),
    ("Am", "A4 -  C5 A4 G4 E4"),
    ("Dm", "D4 -  -  -  .  . "),
]
PARTY = [
    ("C", "G4 C5 E5 C5 G5 .  E5 . "),
    ("G", "F5 E5 D5 E5 F5 .  D5 . "),
    ("G", "G4 B4 D5 B4 F5 .  D5 . "),
    ("C", "E5 D5 C5 D5 E5 .  C5 . "),
    ("C", "G4 C5 E5 G5 C6 .  G5 . "),
    ("F", "A5 G5 F5 G5 A5 .  F5 . "),
    ("G", "G5 .  F5 .  E5 .  D5 B4"),
    ("C", "C5 .  C6 .  C5 .  .  . "),
    ("Am", "A5 -  -  E5 A5 B5 C6 - "),
    ("Em", "B5 -  G5 -  E5 -  .  . "),
    ("F", "A5 -  -  F5 C5 F5 A5 - "),
    ("C", "G5 -  E5 -  C5 -  .  . "),
    ("Dm", "D5 E5 F5 .  D5 E5 F5 . "),
    ("C", "E5 F5 G5 .  E5 F5 G5 . "),
    ("F", "A5 .  A5 .  C6 .  A5 . "),
    ("G", "G5 F5 E5 D5 B4 .  .  . "),
]


def onset(quaver: int) -> float:
    return (quaver // 2 + SWING * (quaver % 2)) * BEAT_SECONDS


def melody(bar: str) -> Iterator[tuple[int, str, int]]:
    """Each note of a bar: the quaver on which it starts, its pitch, and its length in quavers."""
    steps = bar.split()
    for first, note in enumerate(steps):
        if note not in "-.":
            end = next((i for i in range(first + 1, len(steps)) if steps[i] != "-"), len(steps))
            yield first, note, end - first


def accompaniment(chord: str) -> Sound:
    root, fifth, stab = CHORDS[chord]
    return mix(
        (onset(0), 0.55, bass(root, 0.6)),
        (onset(4), 0.45, bass(fifth)),
        (onset(7), 0.25, bass(root, 0.18)),
        *((onset(quaver), 0.16, marimba(note, 0.3)) for quaver in (2, 6) for note in stab.split()),
    )


def percussion() -> Sound:
    shaker = noise(0.07, 4600, width=0.6, attack=0.012)
    return mix(
        *((onset(quaver), 0.07 if quaver % 2 else 0.11, shaker) for quaver in range(8)),
        *((onset(quaver), 0.2, thud(130, 0.12)) for quaver in (0, 4)),
        *((onset(quaver), 0.08, wood(784)) for quaver in (2, 6)),
    )


def meadow() -> Sound:
    bar_seconds, drums = onset(8), percussion()
    layers: list[Layer] = []
    for index, (chord, bar) in enumerate(VERSE + CHORUS):
        start = index * bar_seconds
        layers += [(start, 1, accompaniment(chord)), (start, 1, drums)]
        for first, note, steps in melody(bar):
            offset, seconds = onset(first), onset(first + steps) - onset(first)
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


def millpond() -> Sound:
    """A country waltz that turns like the wheel."""
    quaver = 0.2
    layers: list[Layer] = []
    for index, (chord, bar) in enumerate(MILLPOND):
        start, (root, fifth, stab) = index * 6 * quaver, CHORDS[chord]
        layers += [(start, 0.5, bass(fifth if index % 2 else root, 0.55)), (start, 0.1, wood(392))]
        for beat in (2, 4):
            layers.append((start + beat * quaver, 0.05, wood(880)))
            layers += [(start + beat * quaver + 0.012 * i, 0.13, pluck(note, 0.3)) for i, note in enumerate(stab.split())]
        for first, note, steps in melody(bar):
            layers.append((start + first * quaver, 0.42 if index < 8 else 0.2, pluck(note, steps * quaver + 0.3)))
            if index >= 8:
                layers.append((start + first * quaver, 0.24, flute(note, steps * quaver + 0.04)))
    return loop(len(MILLPOND) * 6 * quaver, reverb(mix(*layers), wet=0.22, tail=0.7))


def marsh() -> Sound:
    """A slow lullaby for music box and low flute."""
    quaver = 0.36
    layers: list[Layer] = []
    for index, (chord, bar) in enumerate(MARSH):
        start, (root, fifth, stab) = index * 8 * quaver, CHORDS[chord]
        low, high = stab.split()
        layers += [(start, 0.45, bass(root, 1.6)), (start + 5 * quaver, 0.28, bass(fifth, 0.9))]
        layers += [(start + step * quaver, 0.13, marimba(high if step % 2 else low, 0.6)) for step in (1, 2, 3, 6, 7)]
        layers.append((start, 0.06, flute(low, 8 * quaver)))
        layers += [(start + first * quaver, 0.36, bell(note, steps * quaver + 0.8)) for first, note, steps in melody(bar)]
        if index % 4 == 3:
            layers.append((start + 6 * quaver, 0.14, croak(220)))
    return loop(len(MARSH) * 8 * quaver, reverb(mix(*layers), wet=0.45, tail=1.4))


def harbour() -> Sound:
    """A shanty in six-eight, with a stamp on each beat."""
    quaver = 0.21
    brush = noise(0.09, 3000, attack=0.006)
    layers: list[Layer] = []
    for index, (chord, bar) in enumerate(HARBOUR):
        start, (root, fifth, stab) = index * 6 * quaver, CHORDS[chord]
        for beat, low in ((0, root), (3, fifth)):
            at = start + beat * quaver
            layers += [(at, 0.5, bass(low)), (at, 0.24, thud(110, 0.14)), (at + 2 * quaver, 0.09, brush)]
            layers += [(at + 2 * quaver, 0.11, accordion(note, 0.16)) for note in stab.split()]
        for first, note, steps in melody(bar):
            layers.append((start + first * quaver, 0.34, accordion(note, steps * quaver)))
            if index >= 8:
                layers.append((start + first * quaver, 0.1, bell(note)))
    return loop(len(HARBOUR) * 6 * quaver, reverb(mix(*layers), wet=0.25, tail=0.8))


def party() -> Sound:
    """A quick polka."""
    quaver = 0.16
    snare = noise(0.07, 3400, attack=0.002)
    layers: list[Layer] = []
    for index, (chord, bar) in enumerate(PARTY):
        start, (root, fifth, stab) = index * 8 * quaver, CHORDS[chord]
        for beat, low in ((0, root), (4, fifth)):
            at = start + beat * quaver
            layers += [(at, 0.55, bass(low, 0.3)), (at, 0.26, thud(130, 0.12)), (at + 2 * quaver, 0.14, snare)]
            layers += [(at + 2 * quaver, 0.14, accordion(note, 0.13)) for note in stab.split()]
        for first, note, steps in melody(bar):
            layers.append((start + first * quaver, 0.5 if index < 8 else 0.2, marimba(note, steps * quaver + 0.2)))
            if index >= 8:
                layers.append((start + first * quaver, 0.3, accordion(note, steps * quaver)))
        if index % 8 == 7:
            layers.append((start + 6 * quaver, 0.22, croak(392)))
    return loop(len(PARTY) * 8 * quaver, reverb(mix(*layers), wet=0.18, tail=0.5))


def tunes() -> Clips:
    yield "tune", -17, meadow()
    yield "tune_millpond", -17, millpond()
    yield "tune_marsh", -18, marsh()
    yield "tune_harbour", -17, harbour()
    yield "tune_party", -17, party()
