"""The sound of each action. Everything pitched is in C major, like the tunes."""

from instruments import (
    accordion,
    bass,
    bell,
    bubble,
    bubbles,
    croak,
    flute,
    marimba,
    metal,
    ratchet,
    run,
    thud,
    wood,
)
from synthesis import Clips, hertz, hush, loop, mix, noise, reverb, struck, tone

# Loudness in dB below full scale: the more often a sound plays, the quieter it is.
FAINT, SOFT, CLEAR, BOLD = -24, -20, -17, -15


def frog() -> Clips:
    yield "hop", SOFT, tone(0.11, 300, 700, (1, 0.2), attack=0.008, decay=2.5)
    yield "land", FAINT, mix((0, 1, thud(240, 0.07)), (0, 0.3, noise(0.05, 900)))
    yield "bump", SOFT, mix((0, 1, tone(0.16, 220, 140, (1, 0.4), (28, 0.08))), (0, 0.4, wood(260)))
    yield "stomp", BOLD, mix(
        (0, 1, thud(170, 0.3)), (0, 0.4, noise(0.2, 700, 200)), (0.05, 0.25, bubble(180, 0.25))
    )
    yield "squash", BOLD, mix(
        (0, 0.8, thud(220, 0.15)),
        (0, 0.6, noise(0.14, 1600, 350)),
        (0.07, 0.6, tone(0.42, 880, 200, (1, 0.35, 0.2), (17, 0.07), attack=0.02, decay=2)),
    )
    yield "spawn", CLEAR, reverb(mix((0, 1, bubble(330, 0.12)), (0.08, 0.6, run(bell, "G5 C6", 0.07, 0.3))))


def tongue() -> Clips:
    yield "tongue", SOFT, mix(
        (0, 1, tone(0.13, 380, 1500, (1, 0.15), (45, 0.06), decay=1.8)),
        (0, 0.35, noise(0.12, 1000, 3200, attack=0.03, decay=2)),
    )
    yield "stick", SOFT, mix((0, 1, tone(0.06, 950, 330)), (0, 0.35, noise(0.03, 2000)), (0.04, 0.6, bubble(520)))
    yield "miss", FAINT, tone(0.19, 760, 260, (1, 0.15), (30, 0.06), attack=0.015, decay=2)
    yield "let_go", SOFT, mix((0, 1, bubble(560, 0.05)), (0.03, 0.4, tone(0.1, 800, 380, attack=0.01)))
    yield "reel", FAINT, loop(0.4, mix(*(
        (i * 0.05, 0.6 if i % 2 else 1, tone(0.06, pitch, pitch * 1.3, (1, 0.4, 0.15)))
        for i, pitch in enumerate((392, 330, 415, 349, 440, 349, 415, 330))
    )))
    yield "snap", CLEAR, mix(
        (0, 1, noise(0.04, 2600, attack=0.001)), (0.005, 0.8, tone(0.33, 620, 170, (1, 0.5, 0.3), (24, 0.12)))
    )


def water() -> Clips:
    yield "splash", CLEAR, mix(
        (0, 0.8, bubble(190, 0.11)),
        (0.01, 0.9, noise(0.48, 2400, 900, attack=0.02)),
        (0.08, 0.35, bubbles(8, 0.38, 800, 1500)),
    )
    yield "drown", CLEAR, mix(
        (0, 1, bubbles(10, 0.8, 620, 200)), (0, 0.35, tone(0.8, 440, 130, vibrato=(8, 0.07), attack=0.05, decay=2))
    )
    yield "sink", BOLD, mix(
        (0, 1, bubble(115, 0.24)),
        (0, 0.5, noise(0.45, 1100, 300, attack=0.02)),
        (0.15, 0.4, bubbles(5, 0.35, 380, 260)),
        (0.42, 0.5, wood(150, 0.18)),
    )
    yield "swamp", CLEAR, mix(
        (0, 1, noise(0.7, 1700, 400, attack=0.16, decay=3)), (0.2, 0.45, bubbles(7, 0.5, 520, 240))
    )


def things() -> Clips:
    yield "chomp", BOLD, mix(
        (0, 0.5, noise(0.1, 500, 1600, attack=0.06, decay=0)),
        (0.08, 0.8, wood(520)),
        (0.1, 0.7, wood(340)),
        (0.09, 1, thud(190, 0.22)),
        (0.3, 0.5, bubble(150, 0.13)),
    )
    yield "hiss", FAINT, noise(0.55, 3600, 4800, width=0.45, attack=0.1, decay=1.5)
    yield "push", SOFT, mix(
        (0, 1, noise(0.24, 280, 420, width=0.5, attack=0.03, decay=1.5)),
        *((i * 0.04, 0.3, wood(150 + 12 * i)) for i in range(5)),
    )
    yield "dig", CLEAR, mix(
        (0, 1, noise(0.09, 1100, 500)), (0.08, 0.8, noise(0.1, 1500, 700)), (0.15, 0.8, bubble(300)),
        (0.19, 0.35, bell("E6", 0.25)),
    )
    ping = bell("G5", 0.5)
    yield "echo", SOFT, reverb(mix((0, 1, ping), (0.24, 0.4, ping), (0.48, 0.16, ping)), wet=0.4)
    yield "build", CLEAR, reverb(mix(
        (0, 1, wood(330)), (0.12, 1, wood(349)), (0.24, 1, wood(392)), (0.36, 0.4, run(marimba, "C5 G5", 0.02))
    ))


def machines() -> Clips:
    yield "plate_on", CLEAR, mix((0, 1, wood(196, 0.12)), (0, 0.6, thud(150, 0.12)), (0.05, 0.6, marimba("G5", 0.2)))
    yield "plate_off", SOFT, mix((0, 1, wood(262)), (0.04, 0.5, marimba("C5", 0.16)))
    yield "ring_on", CLEAR, mix((0, 0.7, ratchet(4, 0.12, 700, 1000)), (0.12, 1, bell("G5", 0.25)))
    yield "ring_off", SOFT, mix((0, 0.7, ratchet(3, 0.08, 900, 600)), (0.08, 1, metal(hertz("C5"))))
    # The minor third among the partials is what makes a large bell.
    toll = struck(1.0, hertz("A4"), [(0.5, 0.3, 3), (1, 1, 4), (1.19, 0.45, 5), (2, 0.6, 6), (3, 0.3, 9), (4.2, 0.2, 14)])
    yield "bell", BOLD, reverb(mix((0, 1, toll), (0, 0.4, metal(1760, 0.04)), (0.26, 0.55, toll)))
    # A barrier takes 0.4 s to move, and each of these ends with a knock at that moment.
    yield "gate_open", CLEAR, mix(
        (0, 0.6, ratchet(9, 0.38, 420, 760)), (0, 0.4, noise(0.4, 300, 600, attack=0.05, decay=0.5)), (0.4, 1, wood(392))
    )
    yield "gate_shut", CLEAR, mix(
        (0, 0.5, ratchet(9, 0.38, 760, 420)), (0.4, 1, thud(150, 0.18)), (0.4, 0.7, metal(294, 0.2))
    )
    yield "bridge_down", CLEAR, mix(
        (0, 0.45, ratchet(14, 0.38, 1300, 900)),
        (0.4, 1, wood(147, 0.2)),
        (0.41, 0.5, noise(0.25, 1800, 700, attack=0.01)),
    )
    yield "bridge_up", CLEAR, mix(
        (0, 0.5, ratchet(14, 0.38, 900, 1300)),
        (0, 0.3, tone(0.36, 130, 210, (1, 0.8, 0.7, 0.5, 0.4), (31, 0.06), attack=0.06, decay=0.5)),
        (0.4, 0.9, wood(262)),
    )
    yield "sluice_open", BOLD, mix(
        (0, 0.45, ratchet(7, 0.38, 300, 480)),
        (0.2, 1, noise(1.0, 500, 1500, attack=0.22, decay=2.5)),
        (0.45, 0.4, bubbles(9, 0.6, 300, 700)),
    )
    yield "sluice_shut", CLEAR, mix(
        (0, 0.45, ratchet(7, 0.38, 480, 300)),
        (0, 0.6, noise(0.45, 1300, 400, attack=0.05, decay=1)),
        (0.4, 1, thud(120, 0.22)),
        (0.46, 0.5, bubble(150, 0.15)),
    )
    yield "wheel", FAINT, loop(1.6, mix(
        *((i * 0.4, 1, noise(0.5, 650 + 60 * i, 1300, attack=0.07, decay=3)) for i in range(4)),
        *((i * 0.4 + 0.1, 0.35, bubbles(4, 0.25, 500 + 70 * i, 400)) for i in range(4)),
        *((i * 0.2, 0.3 if i % 2 else 0.5, wood(196 if i % 2 else 147)) for i in range(8)),
    ))
    yield "pinch", CLEAR, mix((0, 0.7, wood(520)), (0.02, 1, tone(0.2, 900, 1500, (1, 0.4), (34, 0.08), decay=2.5)))


def teamwork() -> Clips:
    yield "launch", CLEAR, mix(
        (0, 0.7, tone(0.34, 330, 1320, (1, 0.2), (11, 0.02), attack=0.02, decay=1.5)),
        (0, 1, noise(0.4, 700, 3000, attack=0.08, decay=2)),
    )
    yield "skim", FAINT, loop(0.6, mix((0, 1, hush(0.6, 2300)), (0, 0.5, bubbles(12, 0.6, 1100, 1000))))
    yield "dazed", SOFT, mix(*(
        (i * 0.13, 1 - 0.14 * i, tone(0.1, pitch, pitch * 1.2, vibrato=(28, 0.04), attack=0.02, decay=1.5))
        for i, pitch in enumerate((2093, 1760, 2093, 1568, 1760))
    ))
    yield "rescue", BOLD, reverb(mix((0, 0.8, croak(440)), (0.2, 1, run(bell, "E5 G5 C6 E6", 0.06, 0.4))))
    yield "rewind", CLEAR, mix((0, 1, run(marimba, "C5 E5 G5 C6 E6", 0.07, 0.25)[::-1]), (0.52, 0.8, bubble(330, 0.1)))


def rewards() -> Clips:
    yield "bay", BOLD, reverb(mix((0, 1, run(marimba, "C5 E5 G5", 0.08)), (0.24, 0.9, bell("C6"))))
    yield "fly", CLEAR, reverb(mix((0, 1, bubble(260, 0.09)), (0.08, 0.6, run(bell, "E6 A6", 0.06, 0.25))))
    yield "bank", CLEAR, reverb(mix((0, 0.8, wood(392)), (0.03, 0.7, run(bell, "G5 C6 E6 G6 C7", 0.055, 0.5))))
    yield "checkpoint", CLEAR, reverb(run(bell, "G5 D6 G6", 0.11))
    yield "level_start", CLEAR, reverb(mix(
        (0, 1, run(marimba, "G4 C5 E5", 0.13)), (0.39, 0.7, flute("G5")), (0.39, 0.6, bass("C3"))
    ))
    yield "level_complete", BOLD, reverb(mix(
        (0, 1, run(marimba, "G4 C5 E5 G5", 0.11)),
        (0.55, 0.8, run(flute, "A5 B5", 0.22, 0.22)),
        (0.99, 0.8, flute("C6", 0.8)),
        (0.99, 0.4, run(bell, "C5 E5 G5 E6 G6", 0.06, 0.8)),
        (0.11, 0.7, run(bass, "C3 F2 C3", 0.44)),
    ))
    yield "game_over", CLEAR, reverb(mix(
        (0, 1, run(flute, "E5 D5 B4", 0.28, 0.3)),
        (0.84, 1, flute("A4", 0.8)),
        (0.84, 0.5, run(marimba, "A3 C4 E4", 0.05, 0.8)),
        (0, 0.6, run(bass, "E3 A2", 0.84, 0.8)),
    ))


def party() -> Clips:
    yield "count", CLEAR, mix((0, 1, marimba("C5", 0.3)), (0, 0.5, wood(523)))
    # The pea in a whistle is a fast, deep vibrato.
    whistle = tone(0.45, hertz("C7"), None, (1, 0.1), (38, 0.035), attack=0.015, decay=0.6)
    yield "go", BOLD, reverb(mix((0, 0.5, whistle), (0, 0.7, run(marimba, "C5 G5 C6", 0.01, 0.5)), (0, 0.8, thud(150, 0.2))))
    yield "hit", BOLD, mix(
        (0, 1, thud(260, 0.12)),
        (0, 0.7, noise(0.05, 1900, attack=0.001)),
        (0.03, 0.7, tone(0.26, 260, 520, (1, 0.4, 0.2), (22, 0.12), decay=3)),
    )
    yield "knock_out", BOLD, reverb(mix(
        (0, 0.6, tone(0.32, 1400, 420, (1, 0.1), attack=0.02, decay=0.8)),
        (0.3, 1, thud(140, 0.25)),
        (0.3, 0.6, run(bell, "G5 G5", 0.12, 0.35)),
    ))
    yield "wilt", SOFT, mix((0, 1, tone(0.3, 330, 220, (1, 0.5, 0.3), (19, 0.05), attack=0.03)), (0.1, 0.5, bubbles(4, 0.3, 420, 300)))
    crowd = mix(*((0.09 * i, 0.9**i, croak(pitch)) for i, pitch in enumerate((330, 440, 294, 392, 523, 349, 440))))
    horn = mix(*((0, 1, accordion(note, 0.55)) for note in ("C4", "G4", "C5", "E5")))
    yield "goal", BOLD, reverb(mix(
        (0, 0.8, thud(150, 0.2)), (0, 0.45, horn), (0.1, 0.6, run(bell, "G5 C6 E6 G6", 0.06, 0.4)), (0.35, 0.4, crowd)
    ))
    roll = mix(*((0.045 * i, 0.3 + 0.06 * i, thud(170, 0.07)) for i in range(12)))
    gong = struck(1.4, hertz("A2"), [(1, 1, 3), (2.02, 0.8, 3.5), (2.76, 0.6, 4), (4.1, 0.4, 6), (5.4, 0.3, 8)])
    yield "sudden_death", BOLD, reverb(mix((0, 1, roll), (0.56, 0.8, gong), (0.56, 0.4, run(accordion, "A4 E5", 0, 0.7))))
    yield "round_won", BOLD, reverb(mix(
        (0, 0.8, run(accordion, "G4 G4 G4", 0.11, 0.09)),
        (0.33, 0.6, run(accordion, "C5 E5 G5", 0, 0.7)),
        (0.33, 0.7, bass("C3", 0.7)),
        (0.4, 0.4, run(bell, "C6 E6 G6", 0.07)),
    ))
    yield "podium", BOLD, reverb(mix(
        (0, 0.9, roll),
        (0.56, 0.8, run(accordion, "C5 C5 C5 E5 G5 E5 G5", 0.14, 0.13)),
        (0.56, 0.7, run(bass, "C3 G2 C3", 0.49)),
        (1.54, 0.55, run(accordion, "E5 G5 C6", 0, 1.0)),
        (1.54, 0.4, run(bell, "C6 E6 G6 C7", 0.07, 0.8)),
        (1.7, 0.5, crowd),
    ))


def interface() -> Clips:
    yield "tick", SOFT, wood(1047, 0.08)
    yield "join", CLEAR, mix((0, 1, croak(400)), (0.26, 0.6, run(marimba, "G5 C6", 0.08, 0.3)))
    yield "chat", SOFT, mix((0, 0.8, bubble(620)), (0.07, 1, bubble(830)))
    yield "ui_move", FAINT, marimba("G5", 0.09)
    yield "ui_confirm", SOFT, run(marimba, "G5 C6", 0.065, 0.22)
    yield "ui_back", SOFT, run(marimba, "E5 C5", 0.065, 0.2)


def effects() -> Clips:
    for group in (frog, tongue, water, things, machines, teamwork, rewards, party, interface):
        yield from group()
