"""A small synthesiser: layers in, stereo samples out.

A `Layer` is one oscillator or noise, sent through filters and an envelope. Every layer starts and
ends in silence, so no recipe can click. All chance comes from the generator that is passed in.
"""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

Samples = NDArray[np.float64]
"""Mono as (frames,), stereo as (frames, 2)."""
Positive = Annotated[float, Meta(gt=0)]
Pan = Annotated[float, Meta(ge=-1, le=1)]
Sweep = tuple[Positive, ...]
"""Frequencies that are passed through at even intervals, from a layer's start to its end."""
Wave = Literal["sine", "triangle", "saw", "square", "noise", "crackle"]

RATE = 44_100
TABLE_SIZE = 4096
HIGHEST_HARMONIC = 12_000
MOST_HARMONICS = 160
LOWEST_AUDIBLE = 30
REVERB_DELAY = 0.018
REVERB_DECAY = -60
REVERB_BAND = 220, 3200
EAR_BASS_CUT = 140
EAR_PRESENCE = 2000


class Layer(Struct, frozen=True, forbid_unknown_fields=True):
    """Times are in seconds, levels in decibels and frequencies in hertz."""

    wave: Wave
    decay: Positive
    attack: Positive = 0.002
    hold: float = 0
    sustain: bool = False
    """In an instrument: hold for as long as the note lasts."""
    fall: Positive = 3
    """The decay's shape: 1 is a straight line, more is more percussive."""
    level: float = 0
    pan: Pan = 0
    pitch: Sweep = (1,)
    """In a pitched instrument, multiples of the note. For crackle, grains a second."""
    partials: tuple[Positive, ...] = (1,)
    """Copies at these multiples of the pitch. Higher ones are softer and die sooner."""
    modulation: tuple[float, float] = (0, 0)
    """Frequency modulation: ratio to the pitch, and depth, which follows the envelope."""
    vibrato: tuple[float, float] = (0, 0)
    """Rate, and depth in semitones."""
    tremolo: tuple[float, float] = (0, 0)
    """Rate, and depth from 0 to 1."""
    drive: float = 0
    lowpass: Sweep = ()
    bandpass: Sweep = ()
    resonance: Positive = 0.8
    strikes: tuple[tuple[float, float, float], ...] = ((0, 0, 0),)
    """Each time that the layer sounds: when, semitones up, decibels up."""


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def peak(samples: Samples) -> float:
    return float(np.abs(samples).max())


def sweep(points: Sweep, count: int) -> Samples:
    places = np.linspace(0, len(points) - 1, count)
    return np.exp(np.interp(places, np.arange(len(points)), np.log(points)))


def oscillate(wave: Wave, pitch: Samples, bend: Samples, chance: np.random.Generator) -> Samples:
    """Tones are summed from harmonics, so they do not alias. `bend` is in cycles."""
    if wave == "noise":
        return chance.normal(size=len(pitch))
    if wave == "crackle":
        grains = chance.random(len(pitch)) < pitch / RATE
        return np.where(grains, chance.uniform(-1, 1, len(pitch)), 0)
    number = np.arange(1, np.clip(HIGHEST_HARMONIC // pitch.max(), 1, MOST_HARMONICS) + 1)
    strengths = {
        "sine": number == 1,
        "triangle": np.sin(number * np.pi / 2) / number**2,
        "saw": 1 / number,
        "square": number % 2 / number,
    }[wave]
    table = np.fft.irfft(np.append(0, -1j * strengths), TABLE_SIZE) * TABLE_SIZE / 2
    cycles = np.cumsum(pitch) / RATE + bend
    return np.asarray(np.interp(cycles, np.arange(TABLE_SIZE) / TABLE_SIZE, table, period=1))


def resonate(samples: Samples, cutoff: Sweep, resonance: float) -> tuple[Samples, Samples]:
    """The low and the band output of a state-variable filter, which is stable while swept."""
    slopes = np.tan(np.pi * sweep(cutoff, len(samples)) / RATE)
    lows, bands, low_state, band_state = [], [], 0.0, 0.0
    for sample, slope in zip(samples.tolist(), slopes.tolist(), strict=True):
        band = (band_state + slope * (sample - low_state)) / (1 + slope * (slope + 1 / resonance))
        low = low_state + slope * band
        band_state, low_state = 2 * band - band_state, 2 * low - low_state
        lows.append(low)
        bands.append(band)
    return np.array(lows), np.array(bands)


def strike(layer: Layer, tuning: float, held: float, chance: np.random.Generator) -> Samples:
    """One mono sounding of a layer, peaking at the layer's level."""
    release = max(layer.attack + layer.hold, held if layer.sustain else 0)
    time = np.arange(frames(release + layer.decay)) / RATE
    rise = np.sin(np.minimum(time / layer.attack, 1) * np.pi / 2) ** 2
    fall = np.interp(time, (release, time[-1]), (1, 0)) ** layer.fall
    wobble = layer.vibrato[1] * np.sin(2 * np.pi * layer.vibrato[0] * time)
    pitch = sweep(layer.pitch, len(time)) * tuning * 2 ** (wobble / 12)
    ratio, depth = layer.modulation
    bend = depth * fall * np.sin(2 * np.pi * np.cumsum(pitch) * ratio / RATE) / (2 * np.pi)
    samples: Samples = np.zeros(len(time))
    for partial in layer.partials:
        damping = fall ** (max(partial - 1, 0) / 2) / max(partial, 1)
        samples += oscillate(layer.wave, pitch * partial, bend, chance) * damping
    if layer.drive:
        samples = np.tanh(samples / peak(samples) * layer.drive)
    if layer.bandpass:
        _, samples = resonate(samples, layer.bandpass, layer.resonance)
    if layer.lowpass:
        samples, _ = resonate(samples, layer.lowpass, layer.resonance)
    flutter = 1 - layer.tremolo[1] * np.sin(np.pi * layer.tremolo[0] * time) ** 2
    samples *= rise * fall * flutter
    return samples * (gain(layer.level) / peak(samples))


def panned(pan: float) -> Samples:
    """The gains of the left and the right channel, at constant power."""
    angle = (pan + 1) * np.pi / 4
    return np.array([np.cos(angle), np.sin(angle)])


def play(
    layers: list[Layer], chance: np.random.Generator, tuning: float = 1, held: float = 0
) -> Samples:
    """All the layers mixed to stereo, with their pitches multiplied by `tuning`."""
    pieces = []
    for layer in layers:
        for start, semitones, decibels in layer.strikes:
            mono = strike(layer, tuning * 2 ** (semitones / 12), held, chance) * gain(decibels)
            pieces.append((frames(start), np.outer(mono, panned(layer.pan))))
    mix = np.zeros((max(start + len(piece) for start, piece in pieces), 2))
    for start, piece in pieces:
        mix[start : start + len(piece)] += piece
    return mix


def above(hertz: Samples, corner: float) -> Samples:
    """The response of a gentle high-pass filter. It is complex, so that nothing rings early."""
    return np.asarray(1j * hertz / (corner + 1j * hertz))


def reverberate(
    dry: Samples, send: Samples, seconds: float, chance: np.random.Generator
) -> Samples:
    """`dry` plus the echo of `send` in a stone hall, with rumble and offset taken out.

    What rings past the end comes in at the start: right for a loop; pad anything else first.
    """
    time = np.arange(frames(seconds))[:, None] / RATE
    hall = chance.normal(size=(len(time), 2)) * gain(REVERB_DECAY) ** (time / seconds)
    hall[: frames(REVERB_DELAY)] = 0
    hall /= np.sqrt((hall**2).sum(axis=0))
    hertz = np.fft.rfftfreq(len(dry), 1 / RATE).astype(np.float64)[:, None]
    colour = above(hertz, REVERB_BAND[0]) * (1 - above(hertz, REVERB_BAND[1]))
    wet = np.fft.rfft(send, axis=0) * np.fft.rfft(hall, len(dry), axis=0) * colour
    mix = (np.fft.rfft(dry, axis=0) + wet) * above(hertz, LOWEST_AUDIBLE)
    return np.fft.irfft(mix, len(dry), axis=0)


def loudness(samples: Samples, seconds: float) -> float:
    """The RMS of the loudest stretch of that length, weighted roughly as the ear does."""
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE).astype(np.float64)
    ear = above(hertz, EAR_BASS_CUT) * (1 + above(hertz, EAR_PRESENCE))
    heard = np.fft.irfft(np.fft.rfft(samples, axis=0) * ear[:, None], len(samples), axis=0)
    window = frames(seconds)
    summed = np.cumsum(np.pad((heard**2).mean(axis=1), window))
    return float(np.sqrt((summed[window:] - summed[:-window]).max() / window))
