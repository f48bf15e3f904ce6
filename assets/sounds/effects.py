"""The sound of each action. Everything pitched is in C major, like the tune."""

from instruments import bass, bell, bubble, bubbles, croak, flute, marimba, run, thud, wood
from synthesis import loop, mix, noise, reverb, tone

# Loudness in dB below full scale: the more often a sound plays, the quieter it is.
FAINT, SOFT, CLEAR, BOLD = -24, -20, -17, -15


def frog():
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


def tongue():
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


def water():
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


def things():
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


def rewards():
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


def interface():
    yield "tick", SOFT, wood(1047, 0.08)
    yield "join", CLEAR, mix((0, 1, croak(400)), (0.26, 0.6, run(marimba, "G5 C6", 0.08, 0.3)))
    yield "chat", SOFT, mix((0, 0.8, bubble(620)), (0.07, 1, bubble(830)))
    yield "ui_move", FAINT, marimba("G5", 0.09)
    yield "ui_confirm", SOFT, run(marimba, "G5 C6", 0.065, 0.22)
    yield "ui_back", SOFT, run(marimba, "E5 C5", 0.065, 0.2)


def effects():
    """Every effect, as (name, loudness, sound)."""
    for group in (frog, tongue, water, things, rewards, interface):
        yield from group()
