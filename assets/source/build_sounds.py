"""Turns the recipes in `sounds.toml` and the scores in `music/` into the files the game ships.

    python assets/source/build_sounds.py [NAME ...]

Each becomes stereo Ogg Vorbis at 44.1 kHz; `music/crypt.toml` is named `music_crypt`, and its
layer `music_crypt_fight`. Effects start and end in silence, music loops, and nothing peaks above
-6 dBFS. A sound is seeded by its name, so it gives the same samples on each build (but not the same
bytes: Ogg draws a serial).

The effects in `mods/MOD/sounds.toml` go to that mod or plugin, and are named `MOD/NAME`. So does
the score `mods/MOD/music/NAME.toml`, as `MOD/music_NAME`; it plays the game's instruments.
"""

from pathlib import Path

import click
import msgspec
import numpy as np
import soundfile

from build_sprites import mod_folders
from score import Score, perform
from synth import RATE, Layer, Positive, Samples, frames, gain, loudness, peak, play, reverberate

SOURCE = Path(__file__).parent
SHIPPED = SOURCE.parent / "torchfall_assets" / "sounds"
CEILING = -7  # The encoder overshoots by up to a decibel.
INAUDIBLE = -54
EFFECT_LOUDNESS_SECONDS = 0.1
LEAD_IN_SECONDS = 0.004  # Room for the encoder's pre-echo, which would start with a step.
FADE_OUT_SECONDS = 0.02
EFFECT_COMPRESSION = 0.5
MUSIC_COMPRESSION = 0.88
BLOCK_FRAMES = 4096  # libsndfile's Vorbis encoder can overflow the stack on a long write.


class Effect(msgspec.Struct, forbid_unknown_fields=True):
    level: float
    """Loudness of its loudest moment, in decibels below full scale."""
    layers: list[Layer]
    drive: float = 0
    """Rounds off the peaks, so that a heavy sound reaches its level under the ceiling."""
    reverb: float = 0.15
    hall: Positive = 0.4
    """Seconds of reverberation."""


class Recipes(msgspec.Struct, forbid_unknown_fields=True):
    effects: dict[str, Effect]
    instruments: dict[str, list[Layer]] = msgspec.field(default_factory=dict)


def level_factor(samples: Samples, level: float, seconds: float) -> float:
    """What makes it as loud as asked, or as loud as the ceiling allows."""
    return min(gain(level) / loudness(samples, seconds), gain(CEILING) / peak(samples))


def build_effect(effect: Effect, chance: np.random.Generator) -> Samples:
    dry = play(effect.layers, chance)
    if effect.drive:
        dry = np.tanh(dry / peak(dry) * effect.drive)
    dry = np.pad(dry, ((frames(LEAD_IN_SECONDS), frames(effect.hall)), (0, 0)))
    samples = reverberate(dry, dry * effect.reverb, effect.hall, chance)
    audible = np.abs(samples).max(axis=1) > peak(samples) * gain(INAUDIBLE)
    fade = frames(FADE_OUT_SECONDS)
    samples = samples[: np.flatnonzero(audible)[-1] + fade]
    samples[-fade:] *= np.linspace(1, 0, fade)[:, None]
    return samples * level_factor(samples, effect.level, EFFECT_LOUDNESS_SECONDS)


def build_music(path: Path, recipes: Recipes, chance: np.random.Generator) -> dict[str, Samples]:
    """The loop and any layer, by the ending of their names. The level is that of both together."""
    score = msgspec.toml.decode(path.read_bytes(), type=Score)
    parts = {"": perform(score, recipes.instruments, chance, fight=False)}
    if any(voice.fight for voice in score.voices.values()):
        parts["_fight"] = perform(score, recipes.instruments, chance, fight=True)
    whole = np.sum(list(parts.values()), axis=0)
    factor = level_factor(whole, score.level, len(whole) / RATE)
    return {ending: samples * factor for ending, samples in parts.items()}


def read_recipes(folder: Path) -> Recipes:
    return msgspec.toml.decode((folder / "sounds.toml").read_bytes(), type=Recipes)


def find_effects(recipes: Recipes) -> dict[str, tuple[Effect, Path]]:
    """The game's effects and the mods' by name, each with the file that it is built into."""
    effects = {name: (effect, SHIPPED / f"{name}.ogg") for name, effect in recipes.effects.items()}
    for source, mod in mod_folders().items():
        if (source / "sounds.toml").exists():
            for name, effect in read_recipes(source).effects.items():
                effects[f"{source.name}/{name}"] = effect, mod / "sounds" / f"{name}.ogg"
    return effects


def find_scores() -> dict[str, tuple[Path, Path]]:
    """The game's scores and the mods' by name, each with the file that it is built into."""
    places = [("", SOURCE, SHIPPED)]
    places += [(f"{source.name}/", source, mod / "sounds") for source, mod in mod_folders().items()]
    return {
        f"{prefix}music_{path.stem}": (path, sounds / f"music_{path.stem}.ogg")
        for prefix, source, sounds in places
        for path in sorted((source / "music").glob("*.toml"))
    }


def write(path: Path, samples: Samples, compression: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", RATE, 2, "VORBIS", compression_level=compression) as file:
        for start in range(0, len(samples), BLOCK_FRAMES):
            file.write(samples[start : start + BLOCK_FRAMES])


@click.command()
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Build the named sounds, or all of them."""
    recipes = read_recipes(SOURCE)
    effects = find_effects(recipes)
    scores = find_scores()
    known = [*effects, *scores]
    if unknown := set(names) - set(known):
        raise click.ClickException(f"no sound {sorted(unknown)}")
    for name in names or known:
        chance = np.random.default_rng(list(name.encode()))
        try:
            if name in scores:
                score, path = scores[name]
                for ending, samples in build_music(score, recipes, chance).items():
                    write(path.with_stem(path.stem + ending), samples, MUSIC_COMPRESSION)
            else:
                effect, path = effects[name]
                write(path, build_effect(effect, chance), EFFECT_COMPRESSION)
        except (ValueError, LookupError) as error:
            raise click.ClickException(f"{name}: {error!r}") from error


if __name__ == "__main__":
    main()
