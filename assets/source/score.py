"""Performs a score from `music/` as one seamless stereo loop.

A score names its voices and chords, then lists its sections in playing order. A section has one
chord a bar, and a line for each voice that plays in it. A line shorter than its section repeats.
Bars are parted by `|` or a line break, and each is divided evenly among its signs:

    F#4  Bb2    a note
    1  345      those notes of the bar's chord, counted from the bottom
    x  o        a drum stroke, hard or soft
    -  .        hold what came before; rest

A voice's own `line` is played wherever a section gives it none. Voices with `fight = true` are
performed apart, as a layer of the same length that the game adds in fights.
"""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from msgspec import Struct

from synth import Layer, Pan, Positive, Samples, frames, gain, loudness, panned, play, reverberate

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
C0_HERTZ = 16.3516
STROKES = {"x": 0, "o": -8}
OFFBEAT_DECIBELS = -1.5
UNEVEN_DECIBELS = 0.7
BALANCE_SECONDS = 0.4


class Voice(Struct, forbid_unknown_fields=True):
    instrument: str
    level: float
    """Decibels at its loudest, against the other voices."""
    pan: Pan = 0
    reverb: float = 0.4
    line: str = "."
    fight: bool = False


class Section(Struct, forbid_unknown_fields=True):
    chords: str
    lines: dict[str, str]


class Score(Struct, forbid_unknown_fields=True):
    tempo: Positive
    beats: int
    """In a bar."""
    hall: Positive
    """Seconds of reverberation."""
    level: float
    """Loudness of the whole loop, in decibels below full scale."""
    voices: dict[str, Voice]
    chords: dict[str, str]
    sections: list[Section]


class Note(Struct):
    """Times are in beats."""

    start: float
    length: float
    tunings: list[float]
    decibels: float


def hertz(name: str) -> float:
    if not (match := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is no note")
    letter, accidental, octave = match.groups()
    return C0_HERTZ * 2 ** (int(octave) + (SEMITONES[letter] + ACCIDENTALS[accidental]) / 12)


def read_bars(score: Score, voice: str) -> Iterator[tuple[list[str], list[str]]]:
    """For each bar of the piece: the voice's signs, and the notes of the chord."""
    for section in score.sections:
        chords = section.chords.split()
        bars = re.split(r"[|\n]", section.lines.get(voice, score.voices[voice].line).strip())
        if len(chords) % len(bars):
            raise ValueError(f"{voice}: {len(bars)} bars do not fill {section.chords!r}")
        if unknown := section.lines.keys() - score.voices.keys():
            raise ValueError(f"no voice {sorted(unknown)}")
        for number, chord in enumerate(chords):
            yield bars[number % len(bars)].split(), score.chords[chord].split()


def read_notes(score: Score, voice: str) -> list[Note]:
    notes: list[Note] = []
    for bar, (signs, chord) in enumerate(read_bars(score, voice)):
        step = score.beats / len(signs)
        for place, sign in enumerate(signs):
            start = bar * score.beats + place * step
            if sign == "-":
                notes[-1].length += step
            elif sign in STROKES:
                notes.append(Note(start, step, [1], STROKES[sign]))
            elif sign != ".":
                names = [chord[int(digit) - 1] for digit in sign] if sign.isdigit() else [sign]
                accent = OFFBEAT_DECIBELS if place * score.beats % len(signs) else 0
                notes.append(Note(start, step, [hertz(name) for name in names], accent))
    return notes


def play_notes(
    notes: list[Note], layers: list[Layer], beat: float, length: int, chance: np.random.Generator
) -> Samples:
    """A track of `length` frames, in which notes that ring past the end come in at the start."""

    @cache
    def tone(tuning: float, beats: float) -> Samples:
        return play(layers, chance, tuning, beats * beat)

    track = np.zeros((2 * length, 2))
    for note in notes:
        start = frames(note.start * beat)
        strength = gain(note.decibels + chance.normal(0, UNEVEN_DECIBELS))
        for tuning in note.tunings:
            samples = tone(tuning, note.length)
            track[start : start + len(samples)] += samples * strength
    return track[:length] + track[length:]


def perform(
    score: Score, instruments: dict[str, list[Layer]], chance: np.random.Generator, fight: bool
) -> Samples:
    """The voices of the fight's layer, or all the others."""
    beat = 60 / score.tempo
    bars = sum(len(section.chords.split()) for section in score.sections)
    length = frames(bars * score.beats * beat)
    dry, send = np.zeros((2, length, 2))
    for name, voice in score.voices.items():
        if voice.fight != fight:
            continue
        notes = read_notes(score, name)
        track = play_notes(notes, instruments[voice.instrument], beat, length, chance)
        track *= panned(voice.pan) * gain(voice.level) / loudness(track, BALANCE_SECONDS)
        dry += track
        send += track * voice.reverb
    return reverberate(dry, send, score.hall, chance)
