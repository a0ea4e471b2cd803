"""What a player double-clicks on each system, with its icon, and the page that says so."""

import io
import plistlib
import shutil
import zipfile
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

from PIL import Image, ImageDraw

from torchfall import VERSION
from torchfall.content.assets import pixels_of, read_built_in_sprite
from torchfall_launcher.bundling.targets import OLDEST_MACOS, Target

ENCLOSED = Path(__file__).with_name("enclosed")
STARTERS = {"Windows": "Torchfall.bat", "Darwin": "Torchfall.command", "Linux": "Torchfall.sh"}
HOW_TO_START = {
    "Windows": "Unpack the whole zip, and double-click Torchfall.exe. If Windows warns of an\n"
    "unknown publisher, choose More info, Run anyway.",
    "Darwin": "Double-click Torchfall.app. It is not signed, so macOS refuses at first: allow it\n"
    "under System Settings, Privacy & Security, Open Anyway.",
    "Linux": "Run Torchfall.sh from the file manager, or type: sh Torchfall.sh",
}
ICON_SPRITE, ICON_SIDE, ICON_GROUND = "brazier", 256, "#1a1829"
WINDOWS_ICON_SIDES = 16, 32, 48, 256
MANIFEST = 24  # a kind of resource
AS_THE_USER = (
    b'<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">'
    b'<trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>'
    b'<requestedExecutionLevel level="asInvoker" uiAccess="false"/>'
    b"</requestedPrivileges></security></trustInfo></assembly>"
)
WINDOWED = "import runpy\nrunpy.run_module('torchfall_launcher.windowed', run_name='__main__')\n"


def icon() -> Image.Image:
    asset = read_built_in_sprite(Path(str(files("torchfall_assets"))), ICON_SPRITE)
    assert asset.sheet
    frame = pixels_of(asset.data).crop((0, 0, *asset.sheet.frame))
    frame = frame.crop(frame.getbbox())
    scale = ICON_SIDE * 7 // 8 // max(frame.size)
    frame = frame.resize((frame.width * scale, frame.height * scale), Image.Resampling.NEAREST)
    whole = Image.new("RGBA", (ICON_SIDE, ICON_SIDE))
    ImageDraw.Draw(whole).rounded_rectangle((0, 0, ICON_SIDE - 1, ICON_SIDE - 1), 48, ICON_GROUND)
    whole.alpha_composite(frame, ((ICON_SIDE - frame.width) // 2, (ICON_SIDE - frame.height) // 2))
    return whole


def _write_exe(path: Path, picture: Image.Image) -> None:
    """distlib's launcher with no console, which runs the zip at its end. Debian's pip lacks it."""
    from direct.dist import icon, pefile
    from panda3d.core import PNMImage, StringStream

    shutil.copyfile(str(files("distlib") / "w64.exe"), path)
    sizes = icon.Icon()
    for side in WINDOWS_ICON_SIDES:
        picture.resize((side, side), Image.Resampling.BOX).save(png := io.BytesIO(), "PNG")
        (image := PNMImage()).read(StringStream(png.getvalue()), "icon.png")
        sizes.addImage(image)
    (program := pefile.PEFile()).open(str(path), "r+")
    program.resources, manifest = pefile.ResourceTable(), pefile.DataResource()
    manifest.data = AS_THE_USER
    program.resources[MANIFEST][1][1033] = cast(Any, manifest)  # the first, in English
    program.add_icon(cast(Any, sizes))
    program.add_resource_section()
    program.write_changes()
    program.close()
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("__main__.py"), WINDOWED)
    with path.open("ab") as file:
        file.write(b"#!<launcher_dir>\\python\\pythonw.exe -I\r\n" + script.getvalue())


def _fill_in(form: str, path: Path, target: Target, python: str = "") -> None:
    family, text = target.system.family, (ENCLOSED / form).read_text("ascii")
    blanks = {"VERSION": VERSION, "SYSTEM": target.system.title, "PYTHON": python}
    blanks |= {"STARTER": STARTERS[family], "HOW_TO_START": HOW_TO_START[family]}
    for blank, value in blanks.items():
        text = text.replace(f"@{blank}@", value)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "ascii", newline="\r\n" if target.is_windows else "\n")


def _write_app(contents: Path, target: Target, picture: Image.Image) -> Path:
    python = f"../Resources/python/{target.executable}"
    _fill_in("starter.sh", contents / "MacOS" / "Torchfall", target, python)
    picture.save(contents / "Resources" / "icon.icns")
    about = {
        "CFBundleName": "Torchfall",
        "CFBundleIdentifier": "torchfall.game",
        "CFBundleExecutable": "Torchfall",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Torchfall finds and joins games on your network.",
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    return contents / "MacOS" / "Torchfall"


def write_starters(folder: Path, target: Target) -> list[Path]:
    """Gives those that must be marked as programs."""
    picture, inside = icon(), folder / target.inside
    python = (inside / "python" / target.executable).relative_to(folder).as_posix()
    programs = [folder / STARTERS[target.system.family]]
    _fill_in("starter.bat" if target.is_windows else "starter.sh", programs[0], target, python)
    _fill_in("README.txt", folder / "README.txt", target)
    if target.is_windows:
        picture.save(inside / "python" / "icon.ico")  # for the window
        _write_exe(folder / "Torchfall.exe", picture)
    elif target.system.family == "Darwin":
        programs.append(_write_app(inside.parent, target, picture))
    else:
        picture.save(folder / "icon.png")  # for a desktop's shortcut
    return programs
